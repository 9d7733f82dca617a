# Fix `graph`. Every run must start at ask_manager, and finish as this table says:
#
#   approval   book or decline?     status
#   True       only book, once      "booked"
#   False      only decline, once   "rejected"
#   None       neither              "waiting_human"
from pydantic import BaseModel

from kit import END, START, StateGraph


class Holiday(BaseModel):
    approval: bool | None = None
    status: str = "running"


def ask_manager(state):
    return {}


def book(state):
    return {"status": "booked"}


def decline(state):
    return {"status": "rejected"}


def after_asking(state):
    if state.approval:
        return "book"
    return "decline"


builder = StateGraph(Holiday)
builder.add_node(ask_manager)
builder.add_node(book)
builder.add_node(decline)
builder.add_edge(START, "ask_manager")
builder.add_conditional_edges("ask_manager", after_asking, ["book", "decline"])
builder.add_edge("book", END)
builder.add_edge("decline", END)
graph = builder.compile()
