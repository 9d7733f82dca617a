"""The widget that runs a graph again when an input changes, and lights the path.

When a control moves, `session.py` runs the graph, and `viewer.py` sends the run to the page.
"""
