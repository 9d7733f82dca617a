"""The refund flow: an unpaid order is rejected, a small one refunded, a large one reviewed."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from kit.engine.builder import StateGraph
from kit.text.names import END, START

__all__ = ["Refund", "graph"]


class Refund(BaseModel):
    model_config = ConfigDict(strict=True)  # Refuse True or "80" as an amount.

    amount: int = Field(gt=0)
    paid: bool
    approval: bool | None = None  # None: nobody has answered yet.
    status: Literal["running", "waiting_human", "rejected", "ready_to_refund"] = "running"


def route(state: Refund) -> None:
    """Writes nothing. It is the place where the decision is made."""


def review(state: Refund) -> dict[str, str]:
    if state.approval is None:
        return {"status": "waiting_human"}
    return {} if state.approval else {"status": "rejected"}


def finish(state: Refund) -> dict[str, str]:
    return {"status": "ready_to_refund"}


def reject(state: Refund) -> dict[str, str]:
    return {"status": "rejected"}


def after_route(state: Refund) -> str:
    if not state.paid:
        return "unpaid"
    if state.amount <= 100:
        return "up to 100"
    return "over 100"


def after_review(state: Refund) -> str:
    return "approved" if state.approval else "not approved"


builder = StateGraph(Refund)
builder.add_node(route)
builder.add_node(review)
builder.add_node(finish)
builder.add_node(reject)
builder.add_edge(START, "route")
builder.add_conditional_edges(
    "route", after_route, {"unpaid": "reject", "up to 100": "finish", "over 100": "review"}
)
builder.add_conditional_edges("review", after_review, {"approved": "finish", "not approved": END})
builder.add_edge("finish", END)
builder.add_edge("reject", END)
graph = builder.compile()
