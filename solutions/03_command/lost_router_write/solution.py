from typing import Literal, TypedDict

from kit import END, START, Command, StateGraph


class Bill(TypedDict):
    total: int
    voucher: int
    due: int
    status: str


def apply_voucher(state) -> Command[Literal["take_card", "thank"]]:
    due = max(0, state["total"] - state["voucher"])
    return Command(update={"due": due}, goto="take_card" if due > 0 else "thank")


builder = StateGraph(Bill)
builder.add_node(apply_voucher)
builder.add_node("take_card", lambda state: {"status": "paid_by_card"})
builder.add_node("thank", lambda state: {"status": "covered"})
builder.add_edge(START, "apply_voucher")
builder.add_edge("take_card", END)
builder.add_edge("thank", END)
graph = builder.compile()
