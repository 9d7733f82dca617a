"""Where the edges of a graph can lead."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from kit.record.run import Run
from kit.record.wiring import Edge, Wiring

Targets = dict[str, list[str]]  # For each node, the nodes that its edges lead to.


def targets_of(edges: Iterable[Edge]) -> Targets:
    targets: Targets = defaultdict(list)
    for edge in edges:
        targets[edge.source].append(edge.target)
    return dict(targets)


def reachable(edges: Iterable[Edge], starts: Iterable[str]) -> set[str]:
    """The starts, and every node that the edges lead to from them."""
    return _search(targets_of(edges), starts, set())


@lru_cache(maxsize=256)  # A survey asks this again for every run.
def loops(edges: tuple[Edge, ...]) -> list[list[str]]:
    """Each largest group of nodes that can all reach one another, by Kosaraju's algorithm."""
    targets = targets_of(edges)
    sources = targets_of(Edge(edge.target, edge.source) for edge in edges)
    group_of: dict[str, str] = {}
    placed: set[str] = set()
    for name in reversed(_in_order_of_finishing(targets)):
        if name not in placed:
            group = _search(sources, [name], placed)
            placed |= group
            group_of |= dict.fromkeys(group, name)
    groups = defaultdict(list)
    for name in targets:
        groups[group_of[name]].append(name)
    return [group for group in groups.values() if group[1:] or group[0] in targets[group[0]]]


def with_edges_seen(wiring: Wiring, runs: Iterable[Run]) -> Wiring:
    """The wiring, with the ways out that were not declared but that these runs took."""
    nodes = dict(wiring.nodes)
    decisions = {
        (task.node, router, bool(answers), edges): None
        for run in runs
        for task in run.tasks
        for router, answers, edges in task.decisions
    }
    for name, router, has_answers, edges in decisions:
        node = nodes[name]
        if router is None and (has_answers or edges) and node.gotos is None:
            nodes[name] = replace(node, gotos={})
        elif node.router(router).paths if router else node.gotos:
            known = {edge.target for edge in node.ways_out}
            if extra := tuple(edge for edge in edges if edge.target not in known):
                nodes[name] = replace(node, edges=node.edges + extra)
    return wiring if nodes == wiring.nodes else replace(wiring, nodes=nodes)


def _search(targets: Targets, starts: Iterable[str], avoided: set[str]) -> set[str]:
    found = set(starts)
    frontier = list(found)
    while frontier:
        for target in targets.get(frontier.pop(), ()):
            if target not in found and target not in avoided:
                found.add(target)
                frontier.append(target)
    return found


def _in_order_of_finishing(targets: Targets) -> list[str]:
    """A depth-first search with a stack of its own, since a long chain would exceed Python's."""
    order, seen = [], set()
    stack = [(name, False) for name in targets]
    while stack:
        name, is_finished = stack.pop()
        if is_finished:
            order.append(name)
        elif name not in seen:
            seen.add(name)
            stack += [(name, True), *((target, False) for target in targets.get(name, ()))]
    return order
