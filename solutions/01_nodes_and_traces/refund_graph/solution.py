from pydantic import BaseModel

from kit import END, START, StateGraph


class Refund(BaseModel):
    amount: int
    paid: bool
    approval: bool | None = None
    status: str = "running"


def route(state):
    """This node writes nothing. The first decision is made after it."""


def review(state):
    if state.approval is None:
        return {"status": "waiting_human"}
    if state.approval is False:
        return {"status": "rejected"}
    return {}


def finish(state):
    return {"status": "ready_to_refund"}


def reject(state):
    return {"status": "rejected"}


def after_route(state):
    if not state.paid:
        return "reject"
    return "review" if state.amount > 100 else "finish"


def after_review(state):
    return "finish" if state.approval else END


builder = StateGraph(Refund)
builder.add_node(route)
builder.add_node(review)
builder.add_node(finish)
builder.add_node(reject)
builder.add_edge(START, "route")
builder.add_conditional_edges("route", after_route, ["review", "finish", "reject"])
builder.add_conditional_edges("review", after_review, ["finish", END])
builder.add_edge("finish", END)
builder.add_edge("reject", END)
graph = builder.compile()
