# This graph writes a letter for every loan, with a fine of 1 for each day. Change it:
# - One `remind` worker runs for each loan with `days_late` over 0, and none for any other loan.
# - Each worker writes its own letter, and uses only its payload. Keep the words and the order.
# - The fine is `days_late` times the input's `daily_fine`.
# - `report` runs once, after any workers, and writes `sent`. It also runs if no book is late.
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
