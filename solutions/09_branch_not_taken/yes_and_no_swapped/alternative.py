# A path_map gives the node for each result, so the order of the targets has no effect.
from typing import TypedDict

from kit import END, START, StateGraph


class Article(TypedDict):
    review_result: str


def build(targets):
    builder = StateGraph(Article)
    for name in targets:
        builder.add_node(name, lambda state: None)
        builder.add_edge(name, END)
    ways = {"Yes": "save_draft", "No": "handle_review"}
    builder.add_conditional_edges(START, lambda state: state["review_result"], ways)
    return builder.compile()
