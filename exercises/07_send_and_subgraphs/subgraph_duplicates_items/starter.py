# This log says that every item was picked twice. Mend `graph`, so that `log` ends as:
# the entries of the input, one "picked ..." for each item, "wrapped N", "labelled", "shipped".
# Somebody who orders two mugs does get two entries "picked mug".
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
