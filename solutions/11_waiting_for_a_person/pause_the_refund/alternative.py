# review stays as it was. When it has no answer, a new node asks for one and leads back to it.
from pydantic import BaseModel

from kit import END, START, StateGraph, interrupt


class Refund(BaseModel):
    amount: int
    paid: bool
    approval: bool | None = None
    status: str = "running"


def after_route(state):
    if not state.paid:
        return "reject"
    return "review" if state.amount > 100 else "finish"


def review(state):
    if state.approval is None:
        return {"status": "waiting_human"}
    return {} if state.approval else {"status": "rejected"}


def after_review(state):
    if state.approval is None:
        return "ask"
    return "finish" if state.approval else END


builder = StateGraph(Refund)
builder.add_node("route", lambda state: None)
builder.add_node(review)
builder.add_node("ask", lambda state: {"approval": interrupt({"amount": state.amount})})
builder.add_node("finish", lambda state: {"status": "ready_to_refund"})
builder.add_node("reject", lambda state: {"status": "rejected"})
builder.add_edge(START, "route")
builder.add_conditional_edges("route", after_route, ["review", "finish", "reject"])
builder.add_conditional_edges("review", after_review, ["ask", "finish", END])
builder.add_edge("ask", "review")
builder.add_edge("finish", END)
builder.add_edge("reject", END)
graph = builder.compile()
