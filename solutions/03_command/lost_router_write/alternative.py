# No Command: the node writes the sum, and a router reads it.
from typing import TypedDict

from kit import END, START, StateGraph


class Bill(TypedDict):
    total: int
    voucher: int
    due: int
    status: str


def apply_voucher(state):
    return {"due": state["total"] - min(state["total"], state["voucher"])}


def is_covered(state):
    return state["due"] == 0


builder = StateGraph(Bill)
builder.add_node("thank", lambda state: {"status": "covered"})
builder.add_node("take_card", lambda state: {"status": "paid_by_card"})
builder.add_node(apply_voucher)
builder.add_edge(START, "apply_voucher")
builder.add_conditional_edges("apply_voucher", is_covered, {True: "thank", False: "take_card"})
builder.add_edge("thank", END)
builder.add_edge("take_card", END)
graph = builder.compile()
