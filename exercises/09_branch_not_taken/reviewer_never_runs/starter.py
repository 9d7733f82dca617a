# `writer` and then `reviewer` must each run once. `writer` writes the draft "Tide pools for X.",
# where X is the audience in the settings. If the settings have no audience, X is "beginners".
from typing import TypedDict

from kit import END, START, StateGraph


class Article(TypedDict):
    settings: dict
    draft: str


def writer(state):
    return {"draft": f"Tide pools for {state['settings']['audience']}."}


builder = StateGraph(Article)
builder.add_node(writer)
builder.add_node("reviewer", lambda state: None)
builder.add_edge(START, "writer")
builder.add_edge("writer", "reviewer")
builder.add_edge("reviewer", END)
graph = builder.compile()
