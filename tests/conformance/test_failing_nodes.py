"""What lesson 15 says about LangGraph, where no cell of the lesson shows it."""

from typing import TypedDict

import pytest
from langgraph.errors import NodeError
from langgraph.graph import START, StateGraph


class Order(TypedDict):
    status: str


def pay(state):
    raise ConnectionError


def shop(**options):
    builder = StateGraph(Order).add_node(pay, **options)
    builder.add_node("send_ticket", lambda state: {"status": "sent"})
    return builder.add_edge(START, "pay").add_edge("pay", "send_ticket").compile()


def with_name_and_type(state, error: NodeError):
    return {"status": type(error.error).__name__}


def with_another_name(state, failure: NodeError):
    return {}


def with_no_type(state, error):
    return {}


def test_a_handler_gets_the_error_and_the_edges_of_its_node_are_not_taken():
    assert shop(error_handler=with_name_and_type).invoke({}) == {"status": "ConnectionError"}


@pytest.mark.parametrize("handler", [with_another_name, with_no_type])
def test_a_handlers_parameter_needs_its_name_and_its_type(handler):
    with pytest.raises(TypeError, match="missing 1 required"):
        shop(error_handler=handler).invoke({})


def test_a_plain_function_cannot_have_a_timeout():
    with pytest.raises(ValueError, match="async"):
        shop(timeout=1)
