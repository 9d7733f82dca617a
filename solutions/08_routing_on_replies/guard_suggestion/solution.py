from typing import Literal

from pydantic import BaseModel

from kit import END, START, StateGraph
from kit.models import ReplyError, parse_reply


class Suggestion(BaseModel):
    next: Literal["review", "finish", "reject"]
    refund: int


class Claim(BaseModel):
    reply: str
    amount: int
    paid: bool
    next: str = ""
    refund: int = 0


def check(state):
    if not state.paid:
        return {"next": "reject"}
    try:
        said = parse_reply(state.reply, Suggestion)
    except ReplyError:
        return {"next": "review"}
    if said.next != "finish":
        return {"next": said.next}
    if not 1 <= said.refund <= state.amount or state.amount > 100:
        return {"next": "review"}
    return {"next": "finish", "refund": said.refund}


ALLOWED = ["review", "finish", "reject"]

builder = StateGraph(Claim)
builder.add_node(check)
for name in ALLOWED:
    builder.add_node(name, lambda state: None)
    builder.add_edge(name, END)
builder.add_edge(START, "check")
builder.add_conditional_edges("check", lambda state: state.next, ALLOWED)
graph = builder.compile()
