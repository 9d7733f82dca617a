# Only students get a decision from this graph. Change it so that:
# - `identity` always runs. `guarantor`, and after it `countersign`, run only for a student;
# - a new node, `pets`, runs only for someone with a pet;
# - each of these four checks adds its own name to `done`;
# - `guarantor` and `pets`, if they are needed, run in the same step as `identity`;
# - `decide` is the join: edges lead to it from every check that ran, directly or through others;
# - `decide` runs for everybody, and its `report` lists all their checks.
# None of these nodes may run twice.
import operator
from typing import Annotated, TypedDict

from kit import END, START, StateGraph


class Application(TypedDict):
    student: bool
    pet: bool
    done: Annotated[list[str], operator.add]
    report: list[str]


def checks_needed(state):
    needed = ["identity"]
    if state["student"]:
        needed.append("guarantor")
    return needed


builder = StateGraph(Application)
builder.add_node("identity", lambda state: {"done": ["identity"]})
builder.add_node("guarantor", lambda state: {"done": ["guarantor"]})
builder.add_node("countersign", lambda state: {"done": ["countersign"]})
builder.add_node("decide", lambda state: {"report": sorted(state["done"])})
builder.add_conditional_edges(START, checks_needed, ["identity", "guarantor"])
builder.add_edge("guarantor", "countersign")
builder.add_edge(["identity", "countersign"], "decide")
builder.add_edge("decide", END)
graph = builder.compile()
