"""Finds the inputs of a graph, and gives each one a control."""
