"""Refuse a graph that cannot work, while it is built. Each message names the fix."""

import inspect
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from kit.engine.program import NodeAction, RouterAction
from kit.engine.support.langgraph_objects import refuse_runnable
from kit.record.code import name_of
from kit.record.wiring import Edge
from kit.rules.state import StateClass
from kit.text.names import END, START, code_name, suggest


def require_function(what: str, function: Any, *arguments: str) -> None:
    """Refuse anything that could not be called with these arguments."""
    refuse_runnable(what, function)
    if not callable(function):
        raise TypeError(f"{what} must be a function, not {function!r}. Pass it without calling it.")
    try:
        with suppress(ValueError):  # Some built-in functions have no signature.
            inspect.signature(function).bind(*arguments)
    except TypeError:
        count = "one argument" if len(arguments) == 1 else f"{len(arguments)} arguments"
        raise TypeError(f"{what} must take {count}: {', '.join(arguments)}.") from None


def check_node_name(name: str, nodes: Collection[str]) -> None:
    if name in nodes or name == END:
        raise ValueError(
            f"The name {name!r} is already used. "
            "Choose another name, or start from a new StateGraph."
        )
    if ":" in name or "|" in name:
        raise ValueError(f"A node's name cannot contain ':' or '|'. Rename {name!r}.")


def check_edge(start: Any, end: Any, nodes: Collection[str]) -> None:
    is_barrier = isinstance(start, (list, tuple))
    sources = start if is_barrier else [start]
    for name in [*sources, end]:
        if not isinstance(name, str):
            advice = f" Write {name_of(name)!r}, in quotes." if callable(name) else ""
            raise ValueError(
                "add_edge needs the names of nodes, and its target must be one name. "
                f"It was given {name!r}.{advice}"
            )
    if END in sources or end == START:
        raise ValueError("No edge can leave END or lead to START. Name a node instead.")
    for name in [*sources, end] if is_barrier else []:
        if name == START or (name not in nodes and name != END):
            raise ValueError(
                f"The nodes of an edge from a list must be added first, and {name!r} was not "
                "added. Check the name, or move its add_node above this line."
            )


def check_router_name(source: str, function: object, others: list[RouterAction]) -> None:
    """LangGraph keeps a node's routers by name, and has one name for all that have none."""
    names = [
        getattr(each, "__name__", "<lambda>") for each in [function, *(o.call for o in others)]
    ]
    if names[0] in names[1:]:
        raise ValueError(
            f"{code_name(source)} already has a router called {names[0]!r}. If this cell "
            "ran twice, start from a new StateGraph. "
            "Otherwise give each router function a different name."
        )


def check_graph(
    actions: Mapping[str, NodeAction],
    edges: Mapping[str, list[Edge]],
    routers: Mapping[str, list[RouterAction]],
    state_class: StateClass,
    annotated: list[StateClass],
) -> None:
    """Raise one ValueError that lists every fault of a graph."""
    every_edge = [edge for of_one_node in edges.values() for edge in of_one_node]
    for of_one_node in routers.values():
        every_edge += [edge for each in of_one_node for edge in each.router.paths.values()]
    every_edge += [edge for action in actions.values() for edge in action.node.ways_out]
    sources = [*edges, *(source for source in routers if routers[source])]
    faults = [
        *_wiring_faults(actions, sources, every_edge),
        *_reducer_faults(state_class, annotated),
    ]
    if faults:
        raise ValueError("\n- ".join(["This graph cannot be compiled:", *dict.fromkeys(faults)]))


def _wiring_faults(nodes: Collection[str], sources: list[str], edges: list[Edge]) -> Iterator[str]:
    names = [name for name in nodes if name != START]
    if START not in sources:
        first = names[0] if names else "first"
        yield f"It has no entry edge. Add one, such as add_edge(START, {first!r})."
    for source in sources:
        if source not in nodes:
            yield f"An edge leaves {source!r}, which is not a node. {suggest(source, names)}"
    for source, target, *_ in edges:
        if target == START or (target not in nodes and target != END):
            yield (
                f"An edge from {code_name(source)} leads to {target!r}, which is not a node. "
                f"{suggest(target, [*names, END])}"
            )


def _reducer_faults(state_class: StateClass, annotated: list[StateClass]) -> Iterator[str]:
    for other in annotated:
        for key, reducer in other.reducers.items():
            used = state_class.reducers.get(key)
            if used is None or (
                used is not reducer and "<lambda>" not in (name_of(used), name_of(reducer))
            ):
                yield (
                    f"A function is annotated with {other.cls.__name__}, whose reducer for "
                    f"{key!r} differs from the one in {state_class.cls.__name__}. "
                    "Use the same class or the same reducer in both places."
                )
