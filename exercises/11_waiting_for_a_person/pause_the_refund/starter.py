# This is the graph of lesson 1. Make it pause where it now finishes as "waiting_human".
# - The question is a dict, such as {"amount": 200}.
# - A node writes the status "waiting_human", and that is the status during the pause.
# - The answer, True or False, is written to `approval`.
#   The run then ends as "ready_to_refund" or "rejected".
# - A refusal in words, such as "no" or "I cannot say yes", must never lead to a refund.
# - Every other order ends as it does now, with no pause. Its input may already have an approval.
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
    return "finish" if state.approval else END


builder = StateGraph(Refund)
builder.add_node("route", lambda state: None)
builder.add_node(review)
builder.add_node("finish", lambda state: {"status": "ready_to_refund"})
builder.add_node("reject", lambda state: {"status": "rejected"})
builder.add_edge(START, "route")
builder.add_conditional_edges("route", after_route, ["review", "finish", "reject"])
builder.add_conditional_edges("review", after_review, ["finish", END])
builder.add_edge("finish", END)
builder.add_edge("reject", END)
graph = builder.compile()
