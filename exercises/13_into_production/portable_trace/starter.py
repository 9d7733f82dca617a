# Rewrite `trace_of` so that it works on LangGraph, whose graphs have `stream` but no `run`.
# - It returns the list of the nodes that ran, in order. At a pause, those that finished.
# - A path of exactly `max_steps` steps is allowed. For a longer one it returns None.
# - It runs the graph once, and does not catch any other error.
from kit import GraphRecursionError


def trace_of(graph, given, max_steps):
    run = graph.run(given, max_steps=max_steps)
    return None if run.outcome == "step_limit" else run.trace
