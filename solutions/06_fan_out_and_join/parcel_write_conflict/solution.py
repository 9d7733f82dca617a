import operator
from typing import Annotated, TypedDict

from kit import END, START, StateGraph


class Parcel(TypedDict):
    kilos: int
    length: int
    problems: Annotated[list[str], operator.add]
    status: str


def weigh(state):
    return {"problems": ["too heavy"] if state["kilos"] > 20 else []}


def measure(state):
    return {"problems": ["too long"] if state["length"] > 120 else []}


def decide(state):
    return {"status": "refused" if state["problems"] else "accepted"}


builder = StateGraph(Parcel)
builder.add_node(weigh)
builder.add_node(measure)
builder.add_node(decide)
builder.add_edge(START, "weigh")
builder.add_edge(START, "measure")
builder.add_edge(["weigh", "measure"], "decide")
builder.add_edge("decide", END)
graph = builder.compile()
