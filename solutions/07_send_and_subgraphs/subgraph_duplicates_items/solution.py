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


def pack(state):
    packed = packing.invoke({"items": state["items"], "log": []})
    return {"log": packed["log"]}


builder = StateGraph(Order)
builder.add_node("pick", lambda state: {"log": [f"picked {item}" for item in state["items"]]})
builder.add_node("pack", pack)
builder.add_node("ship", lambda state: {"log": ["shipped"]})
builder.add_edge(START, "pick")
builder.add_edge("pick", "pack")
builder.add_edge("pack", "ship")
builder.add_edge("ship", END)
graph = builder.compile()
