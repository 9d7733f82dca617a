from dataclasses import dataclass
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime


class Request(TypedDict):
    nights: int


class Offer(TypedDict):
    price: int


class Booking(Request, Offer):
    discount: int


@dataclass
class Guest:
    member: bool


def by_membership(state, runtime: Runtime[Guest]):
    return "give_discount" if runtime.context.member else "quote"


def quote(state):
    return {"price": state["nights"] * (100 - state["discount"])}


def build(checkpointer):
    builder = StateGraph(Booking, input_schema=Request, output_schema=Offer, context_schema=Guest)
    builder.add_node("new_turn", lambda state: {"discount": 0})
    builder.add_node("give_discount", lambda state: {"discount": 20})
    builder.add_node("quote", quote)
    builder.add_edge(START, "new_turn")
    builder.add_conditional_edges("new_turn", by_membership, ["give_discount", "quote"])
    builder.add_edge("give_discount", "quote")
    builder.add_edge("quote", END)
    return builder.compile(checkpointer=checkpointer)
