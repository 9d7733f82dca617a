# The morning as a list: a loop joins each name to the next.
from itertools import pairwise
from typing import TypedDict

from kit import END, START, StateGraph


class Morning(TypedDict):
    wearing: str


builder = StateGraph(Morning)
builder.add_node("wake_up", lambda state: {"wearing": "pyjamas"})
builder.add_node("get_dressed", lambda state: {"wearing": "clothes"})
builder.add_node("leave_home", lambda state: {})
for here, there in pairwise([START, "wake_up", "get_dressed", "leave_home", END]):
    builder.add_edge(here, there)
graph = builder.compile()
