"""Lay out DOT text with pygraphviz. As a script, it reads standard input and prints JSON."""

import sys
import threading

import pygraphviz

_graphviz_lock = threading.Lock()  # Its C library keeps global state.


def run_dot(source: str) -> str:
    """Return the positions that Graphviz gives to the parts of a graph, as JSON."""
    with _graphviz_lock:
        placed: bytes = pygraphviz.AGraph(string=source).draw(format="json0", prog="dot")
    return placed.decode()


if __name__ == "__main__":
    print(run_dot(sys.stdin.read()))
