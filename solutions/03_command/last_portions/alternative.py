# No Command: the node leaves its decision in the state, for a router to read.
from typing import TypedDict

from kit import END, START, StateGraph


class Dish(TypedDict):
    wanted: int
    left: int
    status: str


def reserve(state):
    remaining = state["left"] - state["wanted"]
    if remaining < 0:
        return {"status": "short" if state["left"] else "sold_out"}
    return {"status": "reserved", "left": remaining}


ways = {"reserved": "cook", "short": "offer_rest", "sold_out": END}
builder = StateGraph(Dish)
builder.add_node(reserve)
builder.add_node("offer_rest", lambda state: {"status": "offered"})
builder.add_node("cook", lambda state: {"status": "cooking"})
builder.add_edge(START, "reserve")
builder.add_conditional_edges("reserve", lambda state: state["status"], ways)
builder.add_edge("offer_rest", END)
builder.add_edge("cook", END)
graph = builder.compile()
