"""A model suggests what to do about a refund, and plain code checks that against the order.

The model may be more careful than the rules, but never more generous.
"""

from typing import Any, Literal

from pydantic import BaseModel, Field

from kit.engine.builder import StateGraph
from kit.engine.graph import CompiledGraph
from kit.engine.messages import Message
from kit.examples.model_reply import ask_model
from kit.models.errors import ReplyError
from kit.models.interface import Model
from kit.models.replies import parse_reply
from kit.text.names import END, START

__all__ = ["build", "prompt"]

Next = Literal["review", "finish", "reject"]

# The recordings hold these exact words. After a change, run scripts/record_replies.py again.
INSTRUCTIONS = """\
You read a customer's message and suggest a refund. Reply with one JSON object and nothing else.
next is one of:
finish: pay the refund
review: a person should decide
reject: pay nothing
refund is the amount to pay, as a whole number.
Example: {"next": "finish", "refund": 25}"""


class Suggestion(BaseModel):
    next: Next
    refund: int = Field(ge=0)


class Claim(BaseModel):
    request: str  # What the customer wrote. The model sees only this.
    amount: int = Field(gt=0, strict=True)  # What the order says.
    paid: bool = Field(strict=True)
    reply: str = ""
    next: Next | None = None
    reason: str = ""
    refund: int = 0
    status: Literal["running", "waiting_human", "rejected", "ready_to_refund"] = "running"


def prompt(request: str) -> list[Message]:
    return [
        Message(role="system", content=INSTRUCTIONS),
        Message(role="user", content=f"Message: {request}\nJSON:"),
    ]


def check(state: Claim) -> dict[str, Any]:
    """Decide the next node. The suggestion is followed only if it agrees with the order."""
    if not state.paid:
        return {"next": "reject", "reason": "The order was never paid."}
    if state.reason:  # The reply cannot be used.
        return {"next": "review"}
    try:
        parsed = parse_reply(state.reply, Suggestion)
    except ReplyError as error:
        return {"next": "review", "reason": error.reason}
    if parsed.next != "finish":
        return {"next": parsed.next, "reason": f"The model suggested {parsed.next}."}
    if not 0 < parsed.refund <= state.amount:
        reason = f"The model would refund {parsed.refund} on an order of {state.amount}."
        return {"next": "review", "reason": reason}
    if state.amount > 100:
        return {"next": "review", "reason": "An order over 100 needs approval."}
    return {"next": "finish", "refund": parsed.refund, "reason": "It agrees with the order."}


def after_check(state: Claim) -> Next:
    return state.next or "review"


def review(state: Claim) -> dict[str, str]:
    return {"status": "waiting_human"}


def finish(state: Claim) -> dict[str, str]:
    return {"status": "ready_to_refund"}


def reject(state: Claim) -> dict[str, str]:
    return {"status": "rejected"}


def build(model: Model) -> CompiledGraph:
    """The graph takes `request`, `amount` and `paid`. Its results are `status` and `refund`."""

    def suggest(state: Claim) -> dict[str, str]:
        return ask_model(model, prompt(state.request), Suggestion)

    builder = StateGraph(Claim)
    for node in (suggest, check, review, finish, reject):
        builder.add_node(node)
    builder.add_edge(START, "suggest")
    builder.add_edge("suggest", "check")
    builder.add_conditional_edges("check", after_check)
    for last in ("review", "finish", "reject"):
        builder.add_edge(last, END)
    return builder.compile()
