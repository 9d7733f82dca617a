# The barrier stays. Each branch has a last node that runs even if its checks are skipped.
import operator
from typing import Annotated, TypedDict

from kit import END, START, StateGraph


class Application(TypedDict):
    student: bool
    pet: bool
    done: Annotated[list[str], operator.add]
    report: list[str]


def checks_needed(state):
    return [
        "identity",
        "guarantor" if state["student"] else "money_settled",
        "pets" if state["pet"] else "pets_settled",
    ]


builder = StateGraph(Application)
builder.add_node("identity", lambda state: {"done": ["identity"]})
builder.add_node("guarantor", lambda state: {"done": ["guarantor"]})
builder.add_node("countersign", lambda state: {"done": ["countersign"]})
builder.add_node("pets", lambda state: {"done": ["pets"]})
builder.add_node("money_settled", lambda state: None)
builder.add_node("pets_settled", lambda state: None)
builder.add_node("decide", lambda state: {"report": sorted(state["done"])})
builder.add_conditional_edges(START, checks_needed)
builder.add_edge("guarantor", "countersign")
builder.add_edge("countersign", "money_settled")
builder.add_edge("pets", "pets_settled")
builder.add_edge(["identity", "money_settled", "pets_settled"], "decide")
builder.add_edge("decide", END)
graph = builder.compile()
