"""What a node or a router declares about where it may go."""

from collections.abc import Hashable, Iterable, Mapping
from inspect import isroutine
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from kit.record.wiring import Edge
from kit.rules.hints import is_command_class
from kit.text.names import code_name
from kit.text.translation import tr

PathMap = Mapping[Any, str] | list[str] | tuple[str, ...]


def router_paths(source: str, router: object, path_map: PathMap | None) -> dict[Hashable, Edge]:
    """The edge for each answer that the router declares.

    A gateway declares through its attribute `destinations`, a dict from node to label.
    """
    if isinstance(path_map, Mapping):
        for target in path_map.values():
            if not isinstance(target, str):
                raise TypeError(
                    tr(
                        "An edge from {source} must lead to the name of one node, not {target!r}. "
                        "To go to several nodes, make the router return a list.",
                        source=code_name(source),
                        target=target,
                    )
                )
        return {
            answer: Edge(source, target, "conditional", "" if answer == target else str(answer))
            for answer, target in path_map.items()
        }
    if isinstance(path_map, str):
        raise TypeError(
            tr(
                "path_map must be a dict or a list of nodes. Write [{path_map!r}].",
                path_map=path_map,
            )
        )
    returns = annotations_of(router, must_resolve=True).get("return")
    declared = path_map or getattr(router, "destinations", None) or _literals(returns)
    return {
        target: Edge(source, target, "conditional", label)
        for target, label in _labelled(declared).items()
    }


def command_paths(source: str, action: Any, destinations: PathMap | None) -> dict[str, Edge] | None:
    """The edge to each declared `goto`, or None if the node is not known to return a Command."""
    declared: Iterable[str] | None = destinations
    if declared is None:
        hint = annotations_of(action).get("return")
        options = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
        commands = [option for option in options if is_command_class(get_origin(option) or option)]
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


def annotations_of(action: Any, *, must_resolve: bool = False) -> dict[str, Any]:
    """The function's annotations.

    As on LangGraph, an undefined name in them is ignored for a node, and is an error for a router.
    """
    try:
        return get_type_hints(action if isroutine(action) else type(action).__call__)
    except NameError as error:
        if must_resolve:
            error.add_note(
                tr(
                    "This name is used in a router's annotation. Define it before the router, "
                    "outside any function."
                )
            )
            raise
    except TypeError:
        pass
    return {}
