# `wait` ignores a name that it has, and the router counts the people on the two lists.
from typing import TypedDict

from langgraph.graph import END, START, StateGraph

PLACES = 2


class Lists(TypedDict):
    request: str
    name: str
    booked: list[str]
    waiting: list[str]


def open_lists(state):
    return {"booked": state.get("booked", []), "waiting": state.get("waiting", [])}


def by_request(state):
    if state["request"] == "leave":
        return "leave"
    if state["name"] in state["booked"]:
        return END
    return "book" if len(state["booked"]) < PLACES else "wait"


def book(state):
    return {"booked": [*state["booked"], state["name"]]}


def wait(state):
    return {"waiting": list(dict.fromkeys([*state["waiting"], state["name"]]))}


def leave(state):
    return {
        "booked": [name for name in state["booked"] if name != state["name"]],
        "waiting": [name for name in state["waiting"] if name != state["name"]],
    }


def after_leave(state):
    return len(state["booked"]) < min(PLACES, len(state["booked"] + state["waiting"]))


def move_up(state):
    first, *others = state["waiting"]
    return {"booked": [*state["booked"], first], "waiting": others}


def build(checkpointer):
    builder = StateGraph(Lists)
    for node in [open_lists, book, wait, leave, move_up]:
        builder.add_node(node)
    builder.add_edge(START, "open_lists")
    builder.add_conditional_edges("open_lists", by_request, ["book", "wait", "leave", END])
    builder.add_conditional_edges("leave", after_leave, {True: "move_up", False: END})
    for node in ["book", "wait", "move_up"]:
        builder.add_edge(node, END)
    return builder.compile(checkpointer=checkpointer)
