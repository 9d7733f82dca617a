from typing import TypedDict

from kit import END, START, StateGraph, interrupt


class Request(TypedDict):
    amount: int
    status: str


def ask(person):
    answer = interrupt(person)
    while not isinstance(answer, bool):
        answer = interrupt(person)
    return {"status": "approved" if answer else "rejected"}


def after_manager(state):
    if state["status"] == "approved" and state["amount"] > 1000:
        return "finance"
    return END


builder = StateGraph(Request)
builder.add_node("manager", lambda state: ask("manager"))
builder.add_node("finance", lambda state: ask("finance"))
builder.add_edge(START, "manager")
builder.add_conditional_edges("manager", after_manager, ["finance", END])
builder.add_edge("finance", END)
graph = builder.compile()
