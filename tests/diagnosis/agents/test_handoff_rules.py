from typing import TypedDict

import pytest
from langchain.messages import RemoveMessage, ToolMessage
from langchain.tools import ToolRuntime, tool
from langgraph.errors import ParentCommand
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command

from tests.diagnosis.agents.apps import Seen, agent, asks, chain, exchange, speaks, weather


@tool
def to_sales(city: str, runtime: ToolRuntime) -> Command:
    """Hand over."""
    receipt = ToolMessage("Handed over", tool_call_id=runtime.tool_call_id)
    update = {"messages": [*runtime.state["messages"], receipt]}
    return Command(graph=Command.PARENT, goto="sales", update=update)


def front(*names):
    return agent(speaks(asks(*names)), [weather, to_sales]).compile()


def office(front, sales=lambda state: None, schema=MessagesState):
    builder = StateGraph(schema).add_node("front", front, destinations=("sales",))
    return builder.add_node("sales", sales).add_edge(START, "front").add_edge("sales", END)


@pytest.mark.parametrize("wrap", [lambda graph: graph, lambda graph: lambda s: graph.invoke(s)])
def test_a_handoff_beside_another_call(wrap):
    seen = Seen(office(wrap(front("weather", "to_sales"))))
    assert seen.live == seen.stored == ["handoff_dropped_work at front"]
    assert "to 'sales'. The same reply also asked for weather(city='Oslo')," in seen.message


def test_a_handoff_alone_is_right():
    seen = Seen(office(front("to_sales"), speaks()))
    assert seen.live == seen.stored == []


def test_the_next_node_may_answer_the_other_call():
    def sales(state):
        return {"messages": [ToolMessage("Skipped", tool_call_id="call_1_0")]}

    assert Seen(office(front("weather", "to_sales"), sales)).live == []


@pytest.mark.parametrize(
    ("caught", "handle", "ids"),
    [
        (Exception, lambda error: None, ["handoff_swallowed at front"]),
        (ConnectionError, lambda error: None, []),
        (ParentCommand, lambda error: Command(goto="sales", update=error.args[0].update), []),
    ],
)
def test_a_node_that_calls_an_agent_inside_try(caught, handle, ids):
    def guarded(state):
        try:
            return front("to_sales").invoke(state)
        except caught as error:
            return handle(error)

    assert Seen(office(guarded)).live == ids


class Order(TypedDict, total=False):
    price: int


class Inner(Order):
    scratch: int


@pytest.mark.parametrize(
    ("written", "carried", "ids"),
    [
        ({"price": 5}, {}, ["subgraph_write_lost.handoff at front"]),
        ({"price": 5}, {"price": 5}, []),
        ({"price": 1}, {}, []),
        ({"scratch": 5}, {}, []),
    ],
)
def test_a_subgraph_that_leaves_by_a_command(written, carried, ids):
    leave = Command(graph=Command.PARENT, goto="sales", update=carried)
    inner = chain(Inner, quote=lambda state: written, leave=lambda state: leave).compile()
    seen = Seen(office(inner, schema=Order), {"price": 1})
    assert seen.live == seen.stored == ids


@pytest.mark.parametrize(
    ("first", "ids"), [(0, []), (-2, []), (-1, ["subgraph_write_lost.part at front"])]
)
def test_a_command_that_carries_a_part_of_the_messages(first, ids):
    def leave(state):
        update = {"messages": state["messages"][first:]}
        return Command(graph=Command.PARENT, goto="sales", update=update)

    said = {"messages": [("ai", "It costs 5."), ("ai", "Sales will help you.")]}
    seen = Seen(office(chain(quote=lambda state: said, leave=leave).compile()))
    assert seen.live == seen.stored == ids
    assert not ids or "lacks 'It costs 5.'" in seen.message


def test_a_removal_inside_a_subgraph():
    inner = chain(forget=lambda state: {"messages": [RemoveMessage(state["messages"][0].id)]})
    seen = Seen(chain(desk=inner.compile()), {"messages": exchange()})
    assert seen.live == seen.stored == ["subgraph_write_lost.removal at desk"]
