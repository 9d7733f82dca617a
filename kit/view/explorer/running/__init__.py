"""Builds and runs the graph of an explorer, and watches over a run that is slow."""
