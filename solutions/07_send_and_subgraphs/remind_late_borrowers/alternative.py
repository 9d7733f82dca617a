# A node computes the fines, and starts the workers with a Command.
import operator
from typing import Annotated, TypedDict

from kit import END, START, Command, Send, StateGraph


class Library(TypedDict):
    loans: list[dict]  # Each is like {"book": "Emma", "days_late": 3}.
    daily_fine: int
    letters: Annotated[list[str], operator.add]
    sent: int


def assess(state):
    sends = []
    for loan in state["loans"]:
        if loan["days_late"] >= 1:
            sends.append(Send("remind", (loan["book"], loan["days_late"] * state["daily_fine"])))
    return Command(goto=sends if sends else "report")


def remind(debt):
    book, fine = debt
    return {"letters": [f"{book}: {fine} to pay"]}


def report(state):
    return {"sent": len(state["letters"])}


builder = StateGraph(Library)
builder.add_node(assess, destinations=("remind", "report"))
builder.add_node(remind)
builder.add_node(report)
builder.add_edge(START, "assess")
builder.add_edge("remind", "report")
builder.add_edge("report", END)
graph = builder.compile()
