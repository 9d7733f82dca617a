from typing import TypedDict

from kit import END, START, StateGraph, interrupt


class Request(TypedDict):
    amount: int
    status: str


def approves(person):
    answer = interrupt(person)
    while not isinstance(answer, bool):
        answer = interrupt(person)
    return answer


def manager(state):
    if not approves("manager"):
        return {"status": "rejected"}
    return {"status": "waiting_finance" if state["amount"] > 1000 else "approved"}


def finance(state):
    return {"status": "approved" if approves("finance") else "rejected"}


def after_manager(state):
    return "finance" if state["status"] == "waiting_finance" else END


builder = StateGraph(Request)
builder.add_node(manager)
builder.add_node(finance)
builder.add_edge(START, "manager")
builder.add_conditional_edges("manager", after_manager, ["finance", END])
builder.add_edge("finance", END)
graph = builder.compile()
