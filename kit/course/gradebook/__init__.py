"""Grade the work that a class handed in."""
