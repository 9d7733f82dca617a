# Change `choose`, so that `graph` sorts the post. After `weigh`, an item of up to 500 grams goes
# to `letter`, and any heavier item goes to `parcel`. Both end with the status "posted".
# When your work is marked, it is also tried on other weights.
from typing import TypedDict

from kit import END, START, StateGraph


class Item(TypedDict):
    grams: int
    status: str


def choose(state):
    return "letter"


builder = StateGraph(Item)
builder.add_node("weigh", lambda state: {})
builder.add_node("letter", lambda state: {"status": "posted"})
builder.add_node("parcel", lambda state: {"status": "posted"})
builder.add_edge(START, "weigh")
builder.add_conditional_edges("weigh", choose, ["letter", "parcel"])
builder.add_edge("letter", END)
builder.add_edge("parcel", END)
graph = builder.compile()
