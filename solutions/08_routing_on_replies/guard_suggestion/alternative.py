# Two decisions. An unpaid order is rejected before any node reads the reply.
from typing import Literal, TypedDict

from pydantic import BaseModel

from kit import END, START, Command, StateGraph
from kit.models import ReplyError, parse_reply


class Suggestion(BaseModel):
    next: Literal["review", "finish", "reject"]
    refund: int


class Claim(TypedDict):
    reply: str
    amount: int
    paid: bool
    refund: int


def read(state) -> Command[Literal["review", "finish", "reject"]]:
    try:
        said = parse_reply(state["reply"], Suggestion)
    except ReplyError:
        return Command(goto="review")
    if said.next == "finish" and not 0 < said.refund <= state["amount"] <= 100:
        return Command(goto="review")
    return Command(goto=said.next, update={"refund": said.refund})


builder = StateGraph(Claim)
builder.add_node(read)
builder.add_node("review", lambda state: {"refund": 0})
builder.add_node("reject", lambda state: {"refund": 0})
builder.add_node("finish", lambda state: None)
builder.add_conditional_edges(START, lambda state: state["paid"], {True: "read", False: "reject"})
for name in ["review", "finish", "reject"]:
    builder.add_edge(name, END)
graph = builder.compile()
