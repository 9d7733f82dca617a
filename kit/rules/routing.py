"""Turn the answer of a router, or the `goto` of a Command, into edges."""

from collections.abc import Hashable
from typing import Any

from kit.record.notes import UnknownDestination
from kit.record.steps import Send
from kit.record.wiring import Edge, Node, Router, Wiring
from kit.rules.errors import InvalidUpdateError
from kit.rules.running import add_note
from kit.text.names import END, START, code_name, join_names, suggest
from kit.text.translation import tr


def edge_for(answer: Any, node: Node, router: Router | None, wiring: Wiring) -> Edge | None:
    """The edge that one answer stands for. With no router, the answer is a Command's `goto`.

    As on LangGraph, an answer that names no node leads nowhere and raises no error. But a router
    that has declared its answers must give one of them.
    """
    if isinstance(answer, Send):
        if router and answer.node == END:
            raise InvalidUpdateError(tr("A Send cannot go to END. Return END itself, or []."))
        if wiring.has_node(answer.node):
            return Edge(node.name, answer.node, "send")
        add_note(UnknownDestination(answer.node))
        return None

    if router and router.paths:
        return _declared_edge(answer, node, router, wiring)
    if router and (answer is None or answer == START):
        raise ValueError(
            tr(
                "The router after {node} returned {answer}. Return a node's name or END in every "
                "case.",
                **_named(node, answer),
            )
        )
    target = f"{answer}"
    if target != END and not wiring.has_node(target):
        add_note(UnknownDestination(answer))
        return None
    if router:
        return Edge(node.name, target, "conditional")
    return (node.gotos or {}).get(target) or Edge(node.name, target, "command")


def _declared_edge(answer: Any, node: Node, router: Router, wiring: Wiring) -> Edge:
    if not isinstance(answer, Hashable):
        raise TypeError(
            tr(
                "The router after {node} returned {answer}, but a router only chooses the next "
                "node. Return one of {answers}, and write to the state in a node.",
                answers=join_names(router.paths, "or"),
                **_named(node, answer),
            )
        )
    if answer in router.paths:
        return router.paths[answer]
    add_note(UnknownDestination(answer))
    advice = suggest(answer, router.paths)
    if answer == END or wiring.has_node(answer):
        advice = tr(
            "Add it to the path_map, or choose from {answers}.",
            answers=join_names(router.paths, "or"),
        )
    raise KeyError(
        tr(
            "The router after {node} returned {answer}, which is not one of its declared answers. "
            "{advice}",
            advice=advice,
            **_named(node, answer),
        )
    )


def _named(node: Node, answer: Any) -> dict[str, str]:
    return {"node": code_name(node.name), "answer": code_name(answer)}
