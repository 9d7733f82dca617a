from typing import TypedDict

from kit import END, START, StateGraph


class Arrival(TypedDict):
    connecting: bool
    length: int
    status: str


def after_scan(state):
    if state["connecting"]:
        return "transfer"
    if state["length"] > 90:
        return "large_items"
    return "carousel"


builder = StateGraph(Arrival)
builder.add_node("scan", lambda state: {"status": "arrived"})
builder.add_node("transfer", lambda state: {"status": "on_next_flight"})
builder.add_node("large_items", lambda state: {"status": "at_counter"})
builder.add_node("carousel", lambda state: {"status": "on_carousel"})
builder.add_edge(START, "scan")
builder.add_conditional_edges("scan", after_scan, ["transfer", "large_items", "carousel"])
builder.add_edge("transfer", END)
builder.add_edge("large_items", END)
builder.add_edge("carousel", END)
graph = builder.compile()
