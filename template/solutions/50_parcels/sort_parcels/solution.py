from typing import TypedDict

from kit import END, START, StateGraph


class Item(TypedDict):
    grams: int
    status: str


def choose(state):
    return "letter" if state["grams"] <= 500 else "parcel"


builder = StateGraph(Item)
builder.add_node("weigh", lambda state: {})
builder.add_node("letter", lambda state: {"status": "posted"})
builder.add_node("parcel", lambda state: {"status": "posted"})
builder.add_edge(START, "weigh")
builder.add_conditional_edges("weigh", choose, ["letter", "parcel"])
builder.add_edge("letter", END)
builder.add_edge("parcel", END)
graph = builder.compile()
