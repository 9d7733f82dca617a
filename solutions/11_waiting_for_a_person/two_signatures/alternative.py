# One node asks one question, and a loop in the graph brings the run back to it.
from typing import TypedDict

from kit import END, START, Command, StateGraph, interrupt


class Request(TypedDict):
    amount: int
    to_sign: list[str]
    status: str


def plan(state):
    return {"to_sign": ["manager"] if state["amount"] <= 1000 else ["manager", "finance"]}


def sign(state):
    person, *others = state["to_sign"]
    answer = interrupt(person)
    if answer is False:
        return Command(goto=END, update={"status": "rejected"})
    if answer is not True:
        return Command(goto="sign")
    if others:
        return Command(goto="sign", update={"to_sign": others})
    return Command(goto=END, update={"status": "approved"})


builder = StateGraph(Request)
builder.add_node(plan)
builder.add_node(sign, destinations=("sign", END))
builder.add_edge(START, "plan")
builder.add_edge("plan", "sign")
graph = builder.compile()
