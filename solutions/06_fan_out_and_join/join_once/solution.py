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
    builder.add_node(name, node)
builder.add_edge(START, "artwork")
builder.add_edge(START, "transcribe")
builder.add_edge("transcribe", "chapters")
builder.add_edge("transcribe", "translate")
builder.add_edge("translate", "dub")
builder.add_edge(["artwork", "chapters", "dub"], "publish")
builder.add_edge("publish", END)
graph = builder.compile()
