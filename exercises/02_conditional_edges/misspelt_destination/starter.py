# Some bags get lost, although every run finishes. Fix `graph`, so that it follows this table.
# The last node of each trace writes the status.
#
#   connecting   length     trace               status
#   True         any        scan, transfer      "on_next_flight"
#   False        over 90    scan, large_items   "at_counter"
#   False        up to 90   scan, carousel      "on_carousel"
#
# Then declare the three destinations of the router, so that a mistake like this gives an error.
from typing import Literal, TypedDict

from kit import END, START, StateGraph


class Arrival(TypedDict):
    connecting: bool
    length: int
    status: str


def after_scan(state):
    if state["connecting"]:
        return "transfer"
    if state["length"] > 90:
        return "large_item"
    return "carousel"


builder = StateGraph(Arrival)
builder.add_node("scan", lambda state: {"status": "arrived"})
builder.add_node("transfer", lambda state: {"status": "on_next_flight"})
builder.add_node("large_items", lambda state: {"status": "at_counter"})
builder.add_node("carousel", lambda state: {"status": "on_carousel"})
builder.add_edge(START, "scan")
builder.add_conditional_edges("scan", after_scan)
builder.add_edge("transfer", END)
builder.add_edge("large_items", END)
builder.add_edge("carousel", END)
graph = builder.compile()
