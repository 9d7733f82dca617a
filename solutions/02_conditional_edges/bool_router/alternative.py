# No path_map: the routers answer with names, and their return types declare them.
from typing import Literal

from pydantic import BaseModel

from kit import END, START, StateGraph


class Traveller(BaseModel):
    crew: bool
    metal_grams: int
    status: str = "queuing"


def lane(state) -> Literal["badge", "scan"]:
    return "badge" if state.crew else "scan"


def after_scan(state) -> Literal["clear", "search"]:
    return "clear" if state.metal_grams < 50 else "search"


builder = StateGraph(Traveller)
for name in ["badge", "scan", "search"]:
    builder.add_node(name, lambda state: {"status": "being_checked"})
builder.add_node("clear", lambda state: {"status": "cleared"})
builder.add_conditional_edges(START, lane)
builder.add_edge("badge", "clear")
builder.add_conditional_edges("scan", after_scan)
builder.add_edge("search", "clear")
builder.add_edge("clear", END)
graph = builder.compile()
