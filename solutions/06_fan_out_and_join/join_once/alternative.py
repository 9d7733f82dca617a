# No barrier: routers fan out, and `publish` is a deferred node.
import operator
from typing import Annotated, TypedDict

from kit import END, START, StateGraph

NODES = {
    "artwork": lambda state: {"files": ["cover.png"]},
    "transcribe": lambda state: {"files": ["english.txt"]},
    "chapters": lambda state: {"files": ["chapters.txt"]},
    "translate": lambda state: {"files": ["chinese.txt"]},
    "dub": lambda state: {"files": ["chinese.mp3"]},
    "publish": lambda state: {"published": sorted(state["files"])},
}


class Episode(TypedDict):
    files: Annotated[list[str], operator.add]
    published: list[str]


builder = StateGraph(Episode)
for name, node in NODES.items():
    builder.add_node(name, node, defer=name == "publish")
builder.add_conditional_edges(START, lambda state: ["artwork", "transcribe"])
builder.add_conditional_edges("transcribe", lambda state: ["chapters", "translate"])
builder.add_edge("translate", "dub")
for last in ["artwork", "chapters", "dub"]:
    builder.add_edge(last, "publish")
builder.add_edge("publish", END)
graph = builder.compile()
