"""What holds for a graph whichever engine runs it: its state, its routes and its schedule."""
