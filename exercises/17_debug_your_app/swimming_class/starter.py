# Fix this app. A thread is one class, and each turn is one request, such as
# {"request": "join", "name": "Ana"} or {"request": "leave", "name": "Ana"}.
#
# - A class has 2 places. Whoever joins goes to the end of `booked`, or of `waiting` if it is full.
# - Joining changes nothing for someone who is already on one of the lists.
# - Leaving takes the name off both lists. If a place is then free and someone is waiting, the
#   node `move_up` gives that place to the first of them. It runs in no other turn.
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
    return {"waiting": [*state["waiting"], state["name"]]}


def leave(state):
    return {
        "booked": [name for name in state["booked"] if name != state["name"]],
        "waiting": [name for name in state["waiting"] if name != state["name"]],
    }


def after_leave(state):
    return "move_on" if state["waiting"] else END


def move_up(state):
    first, *others = state["waiting"]
    return {"booked": [*state["booked"], first], "waiting": others}


def build(checkpointer):
    builder = StateGraph(Lists)
    for node in [open_lists, book, wait, leave, move_up]:
        builder.add_node(node)
    builder.add_edge(START, "open_lists")
    builder.add_conditional_edges("open_lists", by_request, ["book", "wait", "leave", END])
    builder.add_conditional_edges("leave", after_leave)
    for node in ["book", "wait", "move_up"]:
        builder.add_edge(node, END)
    return builder.compile(checkpointer=checkpointer)
