"""Read a task's update, and the edges that it took, from the raw writes that LangGraph keeps."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import filterfalse
from typing import Any

from langgraph import types

from kit.record.notes import Note, UnknownDestination
from kit.record.snapshot import snapshot
from kit.record.steps import Decision, Send
from kit.record.stored import Values
from kit.record.wiring import Edge, Node, Wiring
from kit.rules.state import as_update
from kit.runners.langgraph.functions import always_returns_a_goto
from kit.runners.langgraph.internals import GO_TO, SENDS
from kit.runners.langgraph.wiring import ON_ERROR
from kit.text.names import END

Writes = Iterable[tuple[str, Any]]  # Each channel that a task wrote to, with the value.


def update_in(writes: Writes, keys: Iterable[str]) -> Values:
    """The writes to the keys of the state. Several lists for one key become one list."""
    update: Values = {}
    for key, value in writes:
        if key in keys:
            are_lists = key in update and isinstance(value, list) and isinstance(update[key], list)
            update[key] = update[key] + value if are_lists else value
    return update


def sends_in(writes: Writes) -> list[Send]:
    return [Send(value.node, value.arg) for channel, value in writes if channel == SENDS]


def edges_of(node: Node, decisions: Iterable[Decision]) -> tuple[Edge, ...]:
    """The edges of a task that succeeded: those that are always taken, and those it chose."""
    edges = tuple(filterfalse(is_error_edge, node.edges))
    for decision in decisions:
        edges += decision.edges
    return edges


def goto_of(command: types.Command[Any]) -> tuple[Any, ...]:
    """The record's copy of the names and the Sends that a Command goes to."""
    goto = command.goto
    targets = goto if isinstance(goto, list | tuple | set) else [goto]
    return tuple(
        Send(each.node, snapshot(each.arg)) if isinstance(each, types.Send) else each
        for each in targets
    )


def update_of(command: types.Command[Any]) -> Values | None:
    """The record's copy of a Command's update."""
    update: Any = command.update
    are_pairs = type(update) in (list, tuple) and all(type(each) is tuple for each in update)
    return snapshot(update_in(update, dict(update)) if are_pairs else as_update(update))


def is_error_edge(edge: Edge) -> bool:
    return edge.kind == "command" and edge.label == ON_ERROR


def decisions_in(
    writes: Writes, node: Node, wiring: Wiring
) -> tuple[tuple[Decision, ...], tuple[Note, ...]]:
    """The decisions of a task that was not watched, with a note for each unknown destination.

    The writes name the nodes that were chosen, but not who chose them or what the answer was.
    Each is given to the router or `goto` that declares it. END is never written, so a router
    that cannot have chosen any of the nodes is shown as having gone to END.
    """
    chosen = [  # Pairs of a target node, and whether a Send chose it.
        (value.node, True) if channel == SENDS else (channel.removeprefix(GO_TO), False)
        for channel, value in writes
        if channel == SENDS or channel.startswith(GO_TO)
    ]
    for edge in node.edges:
        if edge.kind == "static" and (edge.target, False) in chosen:
            chosen.remove((edge.target, False))

    taken: dict[str | None, list[Edge]] = {None: [], **{each.name: [] for each in node.routers}}
    notes: list[Note] = []
    for target, is_send in chosen:
        router = _who_chose(target, node)
        if not wiring.has_node(target):
            notes.append(UnknownDestination(target, router=router))
        else:
            edge = Edge(node.name, target, "send") if is_send else _edge_to(target, node, router)
            taken[router].append(edge)

    for router, edges in taken.items():
        declared = [edge.target for edge in _declared_by(router, node)]
        is_open = router is not None and not declared
        may_have_chosen = any(is_open or target in declared for target, _ in chosen)
        has_a_note = any(note.router == router for note in notes)
        can_end = is_open or (END in declared and (router or _always_chooses(node)))
        if can_end and not (edges or may_have_chosen or has_a_note):
            edges.append(_edge_to(END, node, router))
    has_a_goto = taken[None] or any(note.router is None for note in notes)
    decisions = (Decision(by, (), tuple(edges)) for by, edges in taken.items() if by or has_a_goto)
    return tuple(decisions), tuple(notes)


@lru_cache(maxsize=256)
def _always_chooses(node: Node) -> bool:
    return always_returns_a_goto(node.code)


def _declared_by(router: str | None, node: Node) -> list[Edge]:
    return list((node.router(router).paths if router else node.gotos or {}).values())


def _who_chose(target: str, node: Node) -> str | None:
    """The name of the router that can choose this node. None stands for the node's `goto`."""
    for chooser in [*(router.name for router in node.routers), None]:
        if any(edge.target == target for edge in _declared_by(chooser, node)):
            return chooser
    return next((router.name for router in node.routers if not router.paths), None)


def _edge_to(target: str, node: Node, router: str | None) -> Edge:
    """The declared edge or, if several answers lead to the target, an edge with no label."""
    edges = [edge for edge in _declared_by(router, node) if edge.target == target]
    unlabelled = Edge(node.name, target, "conditional" if router else "command")
    return edges[0] if len(edges) == 1 else unlabelled
