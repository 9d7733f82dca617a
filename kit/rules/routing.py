"""Turn the answer of a router, or the `goto` of a Command, into edges."""

from collections.abc import Hashable
from typing import Any

from kit.record.notes import UnknownDestination
from kit.record.steps import Send
from kit.record.wiring import Edge, Node, Router, Wiring
from kit.rules.errors import answer_is_data, no_answer, send_to_end, undeclared_answer
from kit.rules.running import add_note
from kit.text.names import END, START


def edge_for(answer: Any, node: Node, router: Router | None, wiring: Wiring) -> Edge | None:
    """The edge that one answer stands for. With no router, the answer is a Command's `goto`.

    As on LangGraph, an answer that names no node leads nowhere and raises no error. But a router
    that has declared its answers must give one of them.
    """
    if isinstance(answer, Send):
        if router and answer.node == END:
            raise send_to_end()
        if wiring.has_node(answer.node):
            return Edge(node.name, answer.node, "send")
        add_note(UnknownDestination(answer.node))
        return None

    if router and router.paths:
        return _declared_edge(answer, node, router, wiring)
    if router and (answer is None or answer == START):
        raise no_answer(node.name, answer)
    target = f"{answer}"
    if target != END and not wiring.has_node(target):
        add_note(UnknownDestination(answer))
        return None
    if router:
        return Edge(node.name, target, "conditional")
    return (node.gotos or {}).get(target) or Edge(node.name, target, "command")


def _declared_edge(answer: Any, node: Node, router: Router, wiring: Wiring) -> Edge:
    if not isinstance(answer, Hashable):
        raise answer_is_data(node.name, answer, router.paths)
    if answer in router.paths:
        return router.paths[answer]
    add_note(UnknownDestination(answer))
    is_a_node = answer == END or wiring.has_node(answer)
    raise undeclared_answer(node.name, answer, router.paths, is_a_node=is_a_node)
