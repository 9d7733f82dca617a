"""How messages write names, values and errors."""
