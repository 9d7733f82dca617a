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
from kit.text.names import END, START, code_name, join_items, join_sentences, suggest
from kit.text.translation import join_texts, tr, tr_plural


def require_function(what: str, function: Any, *arguments: str) -> None:
    """Refuse anything that could not be called with these arguments. `what` is its name."""
    refuse_runnable(what, function)
    if not callable(function):
        raise TypeError(
            tr(
                "{what} must be a function, not {function!r}. Pass it without calling it.",
                what=what,
                function=function,
            )
        )
    try:
        with suppress(ValueError):  # Some built-in functions have no signature.
            inspect.signature(function).bind(*arguments)
    except TypeError:
        raise TypeError(
            tr_plural(
                "{what} must take one argument: {names}.",
                "{what} must take {count} arguments: {names}.",
                len(arguments),
                what=what,
                names=join_items(arguments),
            )
        ) from None


def check_node_name(name: str, nodes: Collection[str]) -> None:
    if name in nodes or name == END:
        raise ValueError(
            tr(
                "The name {name!r} is already used. Choose another name, or start from a new "
                "StateGraph.",
                name=name,
            )
        )
    if ":" in name or "|" in name:
        raise ValueError(tr("A node's name cannot contain ':' or '|'. Rename {name!r}.", name=name))


def check_edge(start: Any, end: Any, nodes: Collection[str]) -> None:
    is_barrier = isinstance(start, (list, tuple))
    sources = start if is_barrier else [start]
    for name in [*sources, end]:
        if not isinstance(name, str):
            fault = tr(
                "add_edge needs the names of nodes, and its target must be one name. It was given "
                "{given!r}.",
                given=name,
            )
            advice = tr("Write {name!r}, in quotes.", name=name_of(name)) if callable(name) else ""
            raise ValueError(join_sentences(fault, advice))
    if END in sources or end == START:
        raise ValueError(tr("No edge can leave END or lead to START. Name a node instead."))
    for name in [*sources, end] if is_barrier else []:
        if name == START or (name not in nodes and name != END):
            raise ValueError(
                tr(
                    "The nodes of an edge from a list must be added first, and {name!r} was not "
                    "added. Check the name, or move its add_node above this line.",
                    name=name,
                )
            )


def check_router_name(source: str, function: object, others: list[RouterAction]) -> None:
    """LangGraph keeps a node's routers by name, and has one name for all that have none."""
    names = [
        getattr(each, "__name__", "<lambda>") for each in [function, *(o.call for o in others)]
    ]
    if names[0] in names[1:]:
        raise ValueError(
            tr(
                "{node} already has a router called {router!r}. If this cell ran twice, start "
                "from a new StateGraph. Otherwise give each router function a different name.",
                node=code_name(source),
                router=names[0],
            )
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
        raise ValueError(
            join_texts("\n- ", [tr("This graph cannot be compiled:"), *dict.fromkeys(faults)])
        )


def _wiring_faults(nodes: Collection[str], sources: list[str], edges: list[Edge]) -> Iterator[str]:
    names = [name for name in nodes if name != START]
    if START not in sources:
        first = names[0] if names else "first"
        yield tr("It has no entry edge. Add one, such as add_edge(START, {first!r}).", first=first)
    for source in sources:
        if source not in nodes:
            yield tr(
                "An edge leaves {source!r}, which is not a node. {suggestion}",
                source=source,
                suggestion=suggest(source, names),
            )
    for source, target, *_ in edges:
        if target == START or (target not in nodes and target != END):
            yield tr(
                "An edge from {source} leads to {target!r}, which is not a node. {suggestion}",
                source=code_name(source),
                target=target,
                suggestion=suggest(target, [*names, END]),
            )


def _reducer_faults(state_class: StateClass, annotated: list[StateClass]) -> Iterator[str]:
    for other in annotated:
        for key, reducer in other.reducers.items():
            used = state_class.reducers.get(key)
            if used is None or (
                used is not reducer and "<lambda>" not in (name_of(used), name_of(reducer))
            ):
                yield tr(
                    "A function is annotated with {annotation}, whose reducer for {key!r} "
                    "differs from the one in {state}. Use the same class or the same reducer "
                    "in both places.",
                    annotation=other.cls.__name__,
                    key=key,
                    state=state_class.cls.__name__,
                )
