"""Which edges a saved task took, and whether a graph's wiring can have produced a turn."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kit.record.notes import Note
from kit.record.steps import Decision, Send
from kit.record.wiring import Barrier, Edge, Node, Wiring
from kit.runners.langgraph.functions import never_returns_a_goto
from kit.runners.langgraph.internals import GO_TO, JOIN, SENDS
from kit.runners.langgraph.threads.checkpoint import Writes, barrier_of
from kit.runners.langgraph.threads.saved import SavedTurn
from kit.runners.langgraph.writes import decisions_in, edges_of, is_error_edge
from kit.text.names import END, START


class Target(NamedTuple):
    """A node that a task started, or brought nearer to its start."""

    node: str
    is_sent: bool = False
    barrier: Barrier | None = None


class Ways(NamedTuple):
    edges: tuple[Edge, ...] = ()
    decisions: tuple[Decision, ...] = ()
    notes: tuple[Note, ...] = ()

    @property
    def goto(self) -> tuple[str, ...]:
        """The nodes that a Command chose."""
        chosen = (each.edges for each in self.decisions if each.router is None)
        return tuple(edge.target for edges in chosen for edge in edges)


def targets_in(writes: Writes) -> tuple[Target, ...]:
    targets = []
    for channel, value in writes:
        if channel.startswith(GO_TO):
            targets.append(Target(channel.removeprefix(GO_TO)))
        elif channel == SENDS:
            targets.append(Target(value.node, is_sent=True))
        elif channel.startswith(JOIN):
            targets.append(Target(barrier_of(channel).target, barrier=barrier_of(channel)))
    return tuple(targets)


def plain_edges(source: str, targets: Iterable[Target]) -> tuple[Edge, ...]:
    """The edges of a task whose graph is not known. A router's edge looks like any other."""
    edges = [
        Edge(source, each.node, "send" if each.is_sent else "barrier" if each.barrier else "static")
        for each in targets
    ]
    return tuple(edges) or (Edge(source, END),)


@lru_cache(maxsize=4096)
def ways_to(targets: tuple[Target, ...], node: Node, wiring: Wiring) -> Ways:
    """The edges and decisions with which a node of this wiring reaches the targets."""
    if wiring.is_partial:
        return Ways(plain_edges(node.name, targets))
    writes = [
        (SENDS, Send(each.node, None)) if each.is_sent else (GO_TO + each.node, None)
        for each in targets
        if not each.barrier
    ]
    decisions, notes = decisions_in(writes, node, wiring)
    return Ways(edges_of(node, decisions), decisions, notes)


@lru_cache(maxsize=4096)
def can_reach(targets: tuple[Target, ...], node: Node, wiring: Wiring) -> bool:
    """Can one run of the node lead to exactly these targets?"""
    always = {Target(edge.target) for edge in node.edges if edge.kind == "static"} - {Target(END)}
    barriers = {
        each for each in wiring.barriers if node.name in each.sources and each.target != END
    }
    if not always <= {*targets} or barriers != {each.barrier for each in targets} - {None}:
        return False
    has_a_goto = any(each.router is None for each in ways_to(targets, node, wiring).decisions)
    if not has_a_goto or node.gotos is not None:
        return True
    return node.name != START and not never_returns_a_goto(node.code)


def fits(turn: SavedTurn, wiring: Wiring) -> bool:
    """Does nothing in the turn contradict the wiring?"""
    for step in turn.steps:
        for task in step.tasks:
            node = wiring.nodes.get(task.node)
            if node is None:
                if task.send and not (task.output or task.failure or task.question):
                    continue  # LangGraph drops a Send to a node that does not exist.
                return False
            if task.handler and task.handler not in [
                e.target for e in node.edges if is_error_edge(e)
            ]:
                return False
            has_finished = step.has_writes and task.output and not task.failure
            if has_finished and not can_reach(targets_in(task.output), node, wiring):
                return False
            if node.subgraph and not all(fits(each, node.subgraph) for each in task.graphs):
                return False
    waiting, _ = turn.last.due(with_commands=False)
    return wiring.nodes.keys() >= {*waiting}
