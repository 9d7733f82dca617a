"""Which task led to which, to tell a join that ran twice from a loop that came round again."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kit.engine.record import Run


class Visit(NamedTuple):
    node: str
    step: int
    parents: list[int]  # Places in the run's list of visits.
    ancestors: int  # A set of such places, as bits: a long run would make real sets huge.


class Repeat(NamedTuple):
    """Two visits to one node, by different branches of one fan-out."""

    node: str
    fan_out: str
    steps: tuple[int, int]
    sources: tuple[list[str], list[str]]


def repeated_joins(run: Run) -> Iterator[Repeat]:
    """The joins that ran twice, but not the nodes after them, which only follow suit."""
    visits: list[Visit] = []
    latest: dict[str, int] = {}
    places_of: dict[str, int] = defaultdict(int)
    repeats: set[int] = set()
    for place, (visit, is_worker) in enumerate(_visits(run)):
        visits.append(visit)
        places_of[visit.node] |= 1 << place
        if is_worker:
            continue
        before, latest[visit.node] = latest.get(visit.node), place
        if before is None or visit.ancestors >> before & 1:
            continue  # A first visit, or a loop through this node.
        first = visits[before]
        split = (first.ancestors & visit.ancestors).bit_length() - 1
        fan_out = visits[split].node
        if (places_of[fan_out] & visit.ancestors) >> (split + 1):
            continue  # The fan-out itself ran again: this is a new round.
        repeats.add(place)
        if not repeats.issuperset(visit.parents):
            early, late = ([visits[at].node for at in each.parents] for each in (first, visit))
            yield Repeat(visit.node, fan_out, (first.step, visit.step), (early, late))


def _visits(run: Run) -> Iterator[tuple[Visit, bool]]:
    """Each task in order, and whether a Send asked for it."""
    ancestors: list[int] = []
    callers: dict[str, list[int]] = defaultdict(list)
    senders: list[int] = []
    for number, step in enumerate(run.history):
        first, waiting_senders = len(ancestors), iter(senders)
        for task in step.tasks:
            is_worker = number > 0 and task.send is not None
            parents = [next(waiting_senders)] if is_worker else callers.pop(task.node, [])
            bits = 0
            for parent in parents:
                bits |= ancestors[parent] | 1 << parent
            ancestors.append(bits)
            yield Visit(task.node, number, parents, bits), is_worker
        senders = []
        for place, task in enumerate(step.tasks, first):
            for edge in task.edges:
                (senders if edge.kind == "send" else callers[edge.target]).append(place)
