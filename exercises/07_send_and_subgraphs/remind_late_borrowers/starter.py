# This graph writes to every borrower, and charges them all 1 a day. Change it so that:
# - one `remind` worker runs for each loan with days_late over 0, and none for the others;
# - the fine is days_late times the input's `daily_fine`; letters keep their wording and order;
# - `report` runs once, after any workers, even when nobody is late.
import operator
from typing import Annotated, TypedDict

from kit import END, START, Send, StateGraph


class Library(TypedDict):
    loans: list[dict]  # Each is like {"book": "Emma", "days_late": 3}.
    daily_fine: int
    letters: Annotated[list[str], operator.add]
    sent: int


def hand_out(state):
    return [Send("remind", loan) for loan in state["loans"]]


def remind(loan):
    fine = loan["days_late"]
    return {"letters": [f"{loan['book']}: {fine} to pay"]}


def report(state):
    return {"sent": len(state["letters"])}


builder = StateGraph(Library)
builder.add_node(remind)
builder.add_node(report)
builder.add_conditional_edges(START, hand_out, ["remind"])
builder.add_edge("remind", "report")
builder.add_edge("report", END)
graph = builder.compile()
