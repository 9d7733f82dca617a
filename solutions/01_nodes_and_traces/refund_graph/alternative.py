# No routers: each node that decides returns a Command, which says where to go.
from typing import TypedDict

from kit import END, START, Command, StateGraph


class Refund(TypedDict):
    amount: int
    paid: bool
    approval: bool | None
    status: str


def route(state):
    if state["paid"]:
        return Command(goto="finish" if state["amount"] <= 100 else "review")
    return Command(goto="reject")


def review(state):
    if state["approval"]:
        return Command(goto="finish")
    status = {None: "waiting_human", False: "rejected"}[state["approval"]]
    return Command(goto=END, update={"status": status})


builder = StateGraph(Refund)
builder.add_node(route, destinations=("review", "finish", "reject"))
builder.add_node(review, destinations=("finish", END))
builder.add_node("finish", lambda state: {"status": "ready_to_refund"})
builder.add_node("reject", lambda state: {"status": "rejected"})
builder.add_edge(START, "route")
builder.add_edge("finish", END)
builder.add_edge("reject", END)
graph = builder.compile()
