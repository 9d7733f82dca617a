# The subgraph stays a node, and has a key of its own. It never sees `log`.
import operator
from typing import Annotated, TypedDict

from kit import END, START, StateGraph


class Packing(TypedDict):
    items: list[str]
    packing_log: Annotated[list[str], operator.add]


class Order(TypedDict):
    items: list[str]
    packing_log: list[str]
    log: Annotated[list[str], operator.add]


inner = StateGraph(Packing)
inner.add_node("wrap", lambda state: {"packing_log": [f"wrapped {len(state['items'])}"]})
inner.add_node("label", lambda state: {"packing_log": ["labelled"]})
inner.add_edge(START, "wrap")
inner.add_edge("wrap", "label")
inner.add_edge("label", END)

builder = StateGraph(Order)
builder.add_node("pick", lambda state: {"log": [f"picked {item}" for item in state["items"]]})
builder.add_node("pack", inner.compile())
builder.add_node("ship", lambda state: {"log": [*state["packing_log"], "shipped"]})
builder.add_edge(START, "pick")
builder.add_edge("pick", "pack")
builder.add_edge("pack", "ship")
builder.add_edge("ship", END)
graph = builder.compile()
