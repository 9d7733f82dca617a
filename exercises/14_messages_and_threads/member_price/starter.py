# A night costs 100, and a member of the hotel's club pays 20 less for each night. But today any
# caller can send `member=True` or a `discount` in the input. Change the graph:
#
# - The input accepts only `nights`, and `invoke` returns only `price`.
# - `member` is in the context: graph.invoke({"nights": 2}, config, context={"member": True})
# - Only a member's turn goes through `give_discount`. Every turn ends at `quote`.
# - A guest can join or leave the club between two turns of one thread. The price depends only
#   on this turn's `nights` and context, even if the turn before it failed or was stopped.
#
# You may add nodes.
from dataclasses import dataclass
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime


class Booking(TypedDict):
    nights: int
    member: bool
    discount: int
    price: int


def by_membership(state):
    return "give_discount" if state.get("member") else "quote"


def quote(state):
    return {"price": state["nights"] * (100 - state.get("discount", 0))}


def build(checkpointer):
    builder = StateGraph(Booking)
    builder.add_node("give_discount", lambda state: {"discount": 20})
    builder.add_node("quote", quote)
    builder.add_conditional_edges(START, by_membership, ["give_discount", "quote"])
    builder.add_edge("give_discount", "quote")
    builder.add_edge("quote", END)
    return builder.compile(checkpointer=checkpointer)
