from typing import TypedDict

from kit import END, START, StateGraph
from kit.patterns import MultiSelection


class Article(TypedDict):
    review_result: str


def select_targets(state, target_ids):
    if state["review_result"] == "Yes":
        return ["save_draft"]
    return ["handle_review"]


def build(targets):
    builder = StateGraph(Article)
    for name in targets:
        builder.add_node(name, lambda state: None)
        builder.add_edge(name, END)
    builder.add_conditional_edges(START, MultiSelection(targets, selection_func=select_targets))
    return builder.compile()
