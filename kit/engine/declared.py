"""Where a node or a router says that it may go, in an argument or in its return type."""

from collections.abc import Hashable, Iterable, Mapping
from inspect import isroutine
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from kit.engine.commands import Command
from kit.engine.wiring import Action, Edge

PathMap = Mapping[Any, str] | list[str] | tuple[str, ...]


def router_paths(source: str, router: Action, path_map: PathMap | None) -> dict[Hashable, Edge]:
    """The edge for each answer that the router declares.

    A gateway declares through its attribute `destinations`, a dict from node to label.
    """
    if isinstance(path_map, Mapping):
        return {
            answer: Edge(source, target, "conditional", "" if answer == target else str(answer))
            for answer, target in path_map.items()
        }
    if isinstance(path_map, str):
        raise TypeError(f"path_map must be a dict or a list of nodes. Write [{path_map!r}].")
    declared = path_map or getattr(router, "destinations", None) or _literals(_returns(router))
    return {
        target: Edge(source, target, "conditional", label)
        for target, label in _labelled(declared).items()
    }


def command_paths(source: str, action: Any, destinations: PathMap | None) -> dict[str, Edge] | None:
    """The edge to each declared `goto`, or None if the node is not known to return a Command."""
    declared: Iterable[str] | None = destinations
    if declared is None:
        hint = _returns(action)
        options = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
        commands = [option for option in options if (get_origin(option) or option) is Command]
        if not commands:
            return None
        declared = [name for each in commands for arg in get_args(each) for name in _literals(arg)]
    return {
        target: Edge(source, target, "command", label)
        for target, label in _labelled(declared).items()
    }


def _labelled(targets: Iterable[str]) -> Mapping[str, str]:
    return targets if isinstance(targets, Mapping) else dict.fromkeys(targets, "")


def _literals(hint: Any) -> tuple[str, ...]:
    return get_args(hint) if get_origin(hint) is Literal else ()


def _returns(action: Any) -> Any:
    try:
        return get_type_hints(action if isroutine(action) else type(action).__call__).get("return")
    except (NameError, TypeError):  # As on LangGraph, a hint that cannot be read declares nothing.
        return None
