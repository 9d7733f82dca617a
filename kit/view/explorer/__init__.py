"""The widget that runs a graph again when an input changes, and lights the path."""
