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
    return "hold" if state.amount > 100 else "finish"


def review(state):
    if state.approval is None:
        return {"approval": interrupt({"amount": state.amount})}
    return {}


def after_review(state):
    return "finish" if state.approval else "reject"


builder = StateGraph(Refund)
builder.add_node("route", lambda state: None)
builder.add_node("hold", lambda state: {"status": "waiting_human"})
builder.add_node(review)
builder.add_node("finish", lambda state: {"status": "ready_to_refund"})
builder.add_node("reject", lambda state: {"status": "rejected"})
builder.add_edge(START, "route")
builder.add_conditional_edges("route", after_route, ["hold", "finish", "reject"])
builder.add_edge("hold", "review")
builder.add_conditional_edges("review", after_review, ["finish", "reject"])
builder.add_edge("finish", END)
builder.add_edge("reject", END)
graph = builder.compile()
