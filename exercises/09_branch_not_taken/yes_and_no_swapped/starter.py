# `targets` is a list of "handle_review" and "save_draft", in either order. In both orders,
# a "Yes" must go only to `save_draft`, and a "No" only to `handle_review`.
from typing import TypedDict

from kit import END, START, StateGraph
from kit.patterns import MultiSelection


class Article(TypedDict):
    review_result: str


def select_targets(state, target_ids):
    handle_review_id, save_draft_id = target_ids
    if state["review_result"] == "Yes":
        return [save_draft_id]
    return [handle_review_id]


def build(targets):
    builder = StateGraph(Article)
    for name in targets:
        builder.add_node(name, lambda state: None)
        builder.add_edge(name, END)
    builder.add_conditional_edges(START, MultiSelection(targets, selection_func=select_targets))
    return builder.compile()
