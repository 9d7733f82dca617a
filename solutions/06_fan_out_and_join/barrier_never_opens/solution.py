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
    if state["pet"]:
        needed.append("pets")
    return needed


builder = StateGraph(Application)
builder.add_node("identity", lambda state: {"done": ["identity"]})
builder.add_node("guarantor", lambda state: {"done": ["guarantor"]})
builder.add_node("countersign", lambda state: {"done": ["countersign"]})
builder.add_node("pets", lambda state: {"done": ["pets"]})
builder.add_node("decide", lambda state: {"report": sorted(state["done"])}, defer=True)
builder.add_conditional_edges(START, checks_needed, ["identity", "guarantor", "pets"])
builder.add_edge("guarantor", "countersign")
builder.add_edge("identity", "decide")
builder.add_edge("countersign", "decide")
builder.add_edge("pets", "decide")
builder.add_edge("decide", END)
graph = builder.compile()
