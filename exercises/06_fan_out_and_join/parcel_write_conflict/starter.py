# Every run of this graph fails. Fix it, so that:
# - `weigh` and `measure` still run in the same step, and each still applies its own rule;
# - `problems` ends with those of the input and those just found, each once, in any order;
# - `decide` is the join: it runs once, and edges lead to it from both `weigh` and `measure`;
# - `decide` writes the `status` "refused" if there is any problem, and otherwise "accepted".
import operator
from typing import Annotated, TypedDict

from kit import END, START, StateGraph


class Parcel(TypedDict):
    kilos: int
    length: int
    problems: list[str]
    status: str


def weigh(state):
    found = ["too heavy"] if state["kilos"] > 20 else []
    return {"problems": state["problems"] + found}


def measure(state):
    found = ["too long"] if state["length"] > 120 else []
    return {"problems": state["problems"] + found}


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
