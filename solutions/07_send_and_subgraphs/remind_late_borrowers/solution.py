import operator
from typing import Annotated, TypedDict

from kit import END, START, Send, StateGraph


class Library(TypedDict):
    loans: list[dict]  # Each is like {"book": "Emma", "days_late": 3}.
    daily_fine: int
    letters: Annotated[list[str], operator.add]
    sent: int


def hand_out(state):
    late = [loan for loan in state["loans"] if loan["days_late"] > 0]
    sends = [Send("remind", {**loan, "daily_fine": state["daily_fine"]}) for loan in late]
    return sends or "report"


def remind(loan):
    fine = loan["days_late"] * loan["daily_fine"]
    return {"letters": [f"{loan['book']}: {fine} to pay"]}


def report(state):
    return {"sent": len(state["letters"])}


builder = StateGraph(Library)
builder.add_node(remind)
builder.add_node(report)
builder.add_conditional_edges(START, hand_out, ["remind", "report"])
builder.add_edge("remind", "report")
builder.add_edge("report", END)
graph = builder.compile()
