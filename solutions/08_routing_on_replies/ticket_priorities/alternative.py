# An ordinary router. The order of its tests is the priority, and its last line is the default.
from typing import TypedDict

from kit import END, START, StateGraph


class Ticket(TypedDict):
    ticket: str
    problem_type: str
    amount: int


def pick_desk(state):
    if "LAWYER" in state["ticket"].upper():
        return "legal"
    if state["problem_type"] == "BILLING":
        return "billing" if state["amount"] <= 500 else "manager"
    return "technical" if state["problem_type"] == "TECHNICAL" else "manual_review"


DESKS = ["legal", "manager", "billing", "technical", "manual_review"]

builder = StateGraph(Ticket)
for name in DESKS:
    builder.add_node(name, lambda state: None)
    builder.add_edge(name, END)
builder.add_conditional_edges(START, pick_desk, DESKS)
graph = builder.compile()
