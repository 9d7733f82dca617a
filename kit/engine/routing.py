"""The edge that an answer stands for, whether a router or the `goto` of a Command gave it."""

from collections.abc import Hashable
from typing import Any

from kit.engine.commands import Send
from kit.engine.context import note
from kit.engine.errors import InvalidUpdateError
from kit.engine.wiring import Edge, Node, Router, Wiring
from kit.text.names import END, START, code_name, join_names, suggest


def edge_for(answer: Any, node: Node, router: Router | None, wiring: Wiring) -> Edge | None:
    """As on LangGraph, an answer that names no node leads nowhere, unless answers were declared."""
    if isinstance(answer, Send):
        if router and answer.node == END:
            raise InvalidUpdateError("A Send cannot go to END. Return END itself, or [].")
        if _is_node(answer.node, wiring):
            return Edge(node.name, answer.node, "send")
        note("unknown_destination", answer.node)
        return None

    if router and router.paths:
        if not isinstance(answer, Hashable):
            raise TypeError(
                f"{_returned(node, answer)}, but a router only picks the way. "
                f"Return one of {join_names(router.paths, 'or')}, and write to the state in a node."
            )
        if answer in router.paths:
            return router.paths[answer]
        note("unknown_destination", answer)
        raise KeyError(f"{_returned(node, answer)}, {undeclared(answer, router, wiring)}")

    if router and (answer is None or answer == START):
        raise ValueError(f"{_returned(node, answer)}. Return a node's name or END on every path.")
    target = f"{answer}"
    if target != END and not _is_node(target, wiring):
        note("unknown_destination", answer)
        return None
    if router:
        return Edge(node.name, target, "conditional")
    return (node.gotos or {}).get(target) or Edge(node.name, target, "command")


def undeclared(answer: Any, router: Router, wiring: Wiring) -> str:
    """The end of a sentence about an answer that the router has not declared."""
    advice = suggest(answer, router.paths)
    if answer == END or _is_node(answer, wiring):
        advice = f"Declare it too, or choose from {join_names(router.paths, 'or')}."
    return f"which is not among its declared answers. {advice}"


def _returned(node: Node, answer: Any) -> str:
    return f"The router after {code_name(node.name)} returned {code_name(answer)}"


def _is_node(name: str, wiring: Wiring) -> bool:
    return name in wiring.nodes and name != START
