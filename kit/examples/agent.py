"""The agent loop: the model asks for tools and reads their results, until it has an answer."""

import json
from typing import Annotated, Any, TypedDict

from kit.engine.builder import StateGraph
from kit.engine.graph import CompiledGraph
from kit.engine.messages import Message, add_messages
from kit.models.calls import run_tool
from kit.models.interface import Model, Tools
from kit.rules.stopping import GraphInterrupt
from kit.text.names import END, START

__all__ = ["build"]

ORDERS = {
    "A17": {"item": "kettle", "amount": 80, "parcel": "P-204"},
    "B42": {"item": "desk", "amount": 200, "parcel": "P-377"},
}
PARCELS = {"P-204": "out for delivery", "P-377": "held at the depot"}


def find_order(order_id: str) -> dict[str, object]:
    """Look up an order's item, amount and parcel."""
    if order_id not in ORDERS:
        raise LookupError(f"There is no order {order_id}.")
    return dict(ORDERS[order_id])


def track_parcel(parcel: str) -> str:
    """Say where a parcel is."""
    if parcel not in PARCELS:
        raise LookupError(f"There is no parcel {parcel}.")
    return PARCELS[parcel]


class Chat(TypedDict):
    messages: Annotated[list[Message], add_messages]


def result_of(call: dict[str, Any], tools: Tools) -> str:
    """Run one tool call. An error is returned as text, so that the model can try again."""
    by_name = {tool.__name__: tool for tool in tools}
    if call["name"] not in by_name:
        return f"Error: There is no tool {call['name']}. The tools are: {', '.join(by_name)}."
    try:
        result = run_tool(by_name[call["name"]], call)
    except GraphInterrupt:  # A tool that waits for a person has not failed.
        raise
    except Exception as error:
        return f"Error: {error}"
    return (
        result if isinstance(result, str) else json.dumps(result, ensure_ascii=False, default=str)
    )


def after_model(state: Chat) -> str:
    return "tool calls" if state["messages"][-1].tool_calls else "answer"


def build(model: Model, *, tools: Tools = (find_order, track_parcel)) -> CompiledGraph:
    """The graph takes `messages`, and adds to them. The last one is the answer."""

    def call_model(state: Chat) -> Chat:
        return {"messages": [model.invoke(state["messages"], tools=tools)]}

    def call_tools(state: Chat) -> Chat:
        results = [
            Message(role="tool", content=result_of(call, tools), tool_call_id=call["id"])
            for call in state["messages"][-1].tool_calls
        ]
        return {"messages": results}

    builder = StateGraph(Chat)
    builder.add_node("model", call_model)
    builder.add_node("tools", call_tools)
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", after_model, {"tool calls": "tools", "answer": END})
    builder.add_edge("tools", "model")
    return builder.compile()
