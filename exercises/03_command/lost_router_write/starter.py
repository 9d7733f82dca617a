# The bill takes the right path, but `due` never reaches the state. Fix that.
# `due` is `total` minus `voucher`, and never below 0. `apply_voucher` must write it in every run.
#
#   due      trace                      status
#   over 0   apply_voucher, take_card   "paid_by_card"
#   0        apply_voucher, thank       "covered"
#
# The last node of each trace writes the status. No node or router may change the state in place.
# Choose the next node with a router or with a Command, but not with both.
from typing import Literal, TypedDict

from kit import END, START, Command, StateGraph


class Bill(TypedDict):
    total: int
    voucher: int
    due: int
    status: str


def apply_voucher(state):
    """Writes nothing yet."""


def after_voucher(state):
    due = max(0, state["total"] - state["voucher"])
    state["due"] = due
    return "take_card" if due > 0 else "thank"


builder = StateGraph(Bill)
builder.add_node(apply_voucher)
builder.add_node("take_card", lambda state: {"status": "paid_by_card"})
builder.add_node("thank", lambda state: {"status": "covered"})
builder.add_edge(START, "apply_voucher")
builder.add_conditional_edges("apply_voucher", after_voucher, ["take_card", "thank"])
builder.add_edge("take_card", END)
builder.add_edge("thank", END)
graph = builder.compile()
