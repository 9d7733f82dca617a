# Waiting has a node of its own, so the trace shows it too.
from pydantic import BaseModel

from kit import END, START, StateGraph


class Holiday(BaseModel):
    approval: bool | None = None
    status: str = "running"


WAYS = {True: "book", False: "decline", None: "wait"}

builder = StateGraph(Holiday)
builder.add_node("ask_manager", lambda state: {})
builder.add_node("book", lambda state: {"status": "booked"})
builder.add_node("decline", lambda state: {"status": "rejected"})
builder.add_node("wait", lambda state: {"status": "waiting_human"})
builder.add_edge(START, "ask_manager")
builder.add_conditional_edges("ask_manager", lambda state: state.approval, WAYS)
for node in WAYS.values():
    builder.add_edge(node, END)
graph = builder.compile()
