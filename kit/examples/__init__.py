"""The graphs that lessons, exercises and tests share, one to a module."""
