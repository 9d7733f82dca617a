"""Tell a join that ran twice from a node that a loop came back to.

Both show as one node in two steps. The difference is in which task led to which: a join's two
tasks come from different branches of one fan-out, and neither led to the other.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from kit.record.run import Run
from kit.record.wiring import Edge


class RepeatedJoin(NamedTuple):
    node: str
    split: tuple[Edge, ...]  # The edges by which the branches left the node that fanned out.
    steps: tuple[int, int]
    early: tuple[str, ...]  # The nodes that led to its first task.
    late: tuple[str, ...]  # The nodes that led to its second task.


class _Visit(NamedTuple):
    """A task. It is known by its place in the list of all visits."""

    node: str
    step: int
    parents: list[int]  # The visits whose edges led to it.
    edges: tuple[Edge, ...]  # The edges that it took.
    is_worker: bool
    chain: int  # Of two visits with the same chain, the earlier one led to the later one.


def repeated_joins(run: Run) -> Iterator[RepeatedJoin]:
    """The joins that ran twice. The nodes after them ran twice too, but are not listed."""
    if all(len(task.edges) < 2 for task in run.tasks):
        return  # Nothing fanned out.
    visits = _visits(run)
    sources: dict[str, set[str]] = defaultdict(set)
    for visit in visits:
        sources[visit.node].update(visits[parent].node for parent in visit.parents)

    latest: dict[str, int] = {}
    repeated: set[int] = set()
    reported = set()
    for place, visit in enumerate(visits):
        if visit.is_worker:
            continue
        earlier, latest[visit.node] = latest.get(visit.node), place
        if earlier is None or visits[earlier].chain == visit.chain:
            continue
        follows_a_repeat = repeated.issuperset(visit.parents)
        # This is not a join. It counts as repeated only if the node before it does.
        if len(sources[visit.node]) == 1:
            repeated.update([place] * follows_a_repeat)
            continue
        early, late = (tuple(visits[at].node for at in visits[p].parents) for p in (earlier, place))
        if (visit.node, early, late) in reported:
            repeated.add(place)
        elif split := _shared_fan_out(visits, earlier, place):
            repeated.add(place)
            if not follows_a_repeat:
                reported.add((visit.node, early, late))
                steps = visits[earlier].step, visit.step
                yield RepeatedJoin(visit.node, split, steps, early, late)


def _shared_fan_out(visits: list[_Visit], first: int, second: int) -> tuple[Edge, ...]:
    """The edges at which the paths to two visits split, or none if a loop explains the second."""
    leads_to = {first: {first}, second: {second}}
    frontier = [-second, -first]  # A heap, from which the latest visit comes first.
    nodes_after_split = set()  # Those on the paths to the second visit.
    while frontier:
        place = -heappop(frontier)
        node, ends = visits[place].node, leads_to[place]
        if len(ends) == 2:
            if place == first or node in nodes_after_split:
                return ()
            branches = {visits[at].node for at in leads_to if place in visits[at].parents}
            return tuple(edge for edge in visits[place].edges if edge.target in branches)
        if second in ends and place != second:
            nodes_after_split.add(node)
        for parent in visits[place].parents:
            if parent not in leads_to:
                heappush(frontier, -parent)
            leads_to.setdefault(parent, set()).update(ends)
    return ()


def _visits(run: Run) -> list[_Visit]:
    visits: list[_Visit] = []
    chain_ends: set[int] = set()
    callers: dict[str, list[int]] = defaultdict(list)
    senders: list[int] = []
    for number, step in enumerate(run.history):
        first, waiting_senders = len(visits), iter(senders)
        for task in step.tasks:
            is_worker = number > 0 and task.send is not None
            parents = [next(waiting_senders, 0)] if is_worker else callers.pop(task.node, [])
            continued = max(chain_ends.intersection(parents), default=None)
            chain_ends -= {continued}
            chain_ends.add(len(visits))
            chain = len(visits) if continued is None else visits[continued].chain
            visits.append(_Visit(task.node, number, parents, task.edges, is_worker, chain))
        senders = []
        for place, task in enumerate(step.tasks, first):
            for edge in task.edges:
                (senders if edge.kind == "send" else callers[edge.target]).append(place)
    return visits
