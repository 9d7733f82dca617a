"""Where the edges of a graph can lead."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kit.engine.record import Run, Task
from kit.engine.wiring import Edge, Wiring


def tasks_of(run: Run) -> Iterator[Task]:
    """Every task of a run, START's included."""
    return (task for step in run.history for task in step.tasks)


def reachable(edges: Iterable[Edge], starts: Iterable[str]) -> set[str]:
    """The starts, and every node that these edges lead to from them."""
    targets: dict[str, list[str]] = {}
    for edge in edges:
        targets.setdefault(edge.source, []).append(edge.target)
    found = set(starts)
    frontier = list(found)
    while frontier:
        fresh = set(targets.get(frontier.pop(), ())) - found
        found |= fresh
        frontier += fresh
    return found


def as_seen(wiring: Wiring, runs: Iterable[Run]) -> Wiring:
    """The wiring, with the ways out that nobody declared but these runs showed."""
    nodes = dict(wiring.nodes)
    for task in (task for run in runs for task in tasks_of(run)):
        for router, answers, edges in task.decisions:
            node = nodes[task.node]
            if router is None and answers and node.gotos is None:
                nodes[task.node] = replace(node, gotos={})
            elif router.paths if router else node.gotos:
                known = {edge.target for edge in node.ways_out}
                if extra := tuple(edge for edge in edges if edge.target not in known):
                    nodes[task.node] = replace(node, edges=node.edges + extra)
    return replace(wiring, nodes=nodes)
