# No reducer: each branch writes its own key, and the join combines them.
from typing import TypedDict

from kit import END, START, StateGraph


class Parcel(TypedDict):
    kilos: int
    length: int
    by_weight: list[str]
    by_length: list[str]
    problems: list[str]
    status: str


def weigh(state):
    return {"by_weight": ["too heavy"] if state["kilos"] > 20 else []}


def measure(state):
    return {"by_length": ["too long"] if state["length"] > 120 else []}


def decide(state):
    problems = state["problems"] + state["by_weight"] + state["by_length"]
    return {"problems": problems, "status": "refused" if problems else "accepted"}


builder = StateGraph(Parcel)
builder.add_node(weigh)
builder.add_node(measure)
builder.add_node(decide)
builder.add_edge(START, "weigh")
builder.add_edge(START, "measure")
builder.add_edge(["weigh", "measure"], "decide")
builder.add_edge("decide", END)
graph = builder.compile()
