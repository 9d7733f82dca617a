# `writer` adds 1 to `round`, which starts at 0. `reviewer` writes "Yes" or "No" to `review_result`.
# - Each draft is reviewed once. After a Yes, `save_draft` runs.
# - After a No, the writer makes a new draft, up to three drafts in all.
# - After the third No, the run finishes and nothing is saved.
# Repeat the work with the graph's edges, and not with a Python loop inside a node.
from typing import TypedDict

from kit import END, START, StateGraph


class Article(TypedDict):
    round: int
    review_result: str


def build(writer, reviewer):
    builder = StateGraph(Article)
    builder.add_node("writer", writer)
    builder.add_node("reviewer", reviewer)
    builder.add_node("handle_review", lambda state: None)
    builder.add_node("save_draft", lambda state: None)
    builder.add_edge(START, "writer")
    builder.add_edge("writer", "reviewer")
    ways = {"Yes": "save_draft", "No": "handle_review"}
    builder.add_conditional_edges("reviewer", lambda state: state["review_result"], ways)
    builder.add_edge("handle_review", END)
    builder.add_edge("save_draft", END)
    return builder.compile()
