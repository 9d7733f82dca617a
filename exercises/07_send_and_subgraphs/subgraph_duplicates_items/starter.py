# The log of this warehouse is wrong. Fix `graph`, so that the final `log` has these entries:
#   1. the entries of the input's log;
#   2. one "picked ..." for each item (two mugs give two entries "picked mug");
#   3. "wrapped N", "labelled" and "shipped".
# A subgraph with the nodes `wrap` and `label` must still do the packing.
import operator
from typing import Annotated, TypedDict

from kit import END, START, StateGraph


class Order(TypedDict):
    items: list[str]
    log: Annotated[list[str], operator.add]


inner = StateGraph(Order)
inner.add_node("wrap", lambda state: {"log": [f"wrapped {len(state['items'])}"]})
inner.add_node("label", lambda state: {"log": ["labelled"]})
inner.add_edge(START, "wrap")
inner.add_edge("wrap", "label")
inner.add_edge("label", END)
packing = inner.compile()

builder = StateGraph(Order)
builder.add_node("pick", lambda state: {"log": [f"picked {item}" for item in state["items"]]})
builder.add_node("pack", packing)
builder.add_node("ship", lambda state: {"log": ["shipped"]})
builder.add_edge(START, "pick")
builder.add_edge("pick", "pack")
builder.add_edge("pack", "ship")
builder.add_edge("ship", END)
graph = builder.compile()
