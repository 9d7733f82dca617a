# The router names the kind of bag, and one table says where each kind goes.
from typing import TypedDict

from kit import END, START, StateGraph

PLACES = {"onward": "transfer", "long": "large_items", "usual": "carousel"}
STATUSES = {"transfer": "on_next_flight", "large_items": "at_counter", "carousel": "on_carousel"}


class Arrival(TypedDict):
    connecting: bool
    length: int
    status: str


def kind_of(state):
    if not state["connecting"]:
        return "usual" if state["length"] <= 90 else "long"
    return "onward"


builder = StateGraph(Arrival)
builder.add_node("scan", lambda state: None)
builder.add_edge(START, "scan")
builder.add_conditional_edges("scan", kind_of, PLACES)
for place, status in STATUSES.items():
    builder.add_node(place, lambda state, status=status: {"status": status})
    builder.add_edge(place, END)
graph = builder.compile()
