# Change the edges, so that a run goes wake_up, get_dressed, leave_home.
from typing import TypedDict

from kit import END, START, StateGraph


class Morning(TypedDict):
    wearing: str


def wake_up(state):
    return {"wearing": "pyjamas"}


def get_dressed(state):
    return {"wearing": "clothes"}


def leave_home(state):
    return {}


builder = StateGraph(Morning)
builder.add_node(wake_up)
builder.add_node(get_dressed)
builder.add_node(leave_home)

# An edge leads from the first name to the second.
builder.add_edge(START, "wake_up")
builder.add_edge("wake_up", "leave_home")
builder.add_edge("get_dressed", "leave_home")
builder.add_edge("leave_home", END)
graph = builder.compile()
