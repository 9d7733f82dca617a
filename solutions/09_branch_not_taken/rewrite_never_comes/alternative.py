# The edge back to `writer` is static. The router after `reviewer` tests the limit.
from typing import TypedDict

from kit import END, START, StateGraph


class Article(TypedDict):
    round: int
    review_result: str


def after_reviewer(state):
    if state["review_result"] == "Yes":
        return "save_draft"
    return END if state["round"] == 3 else "handle_review"


def build(writer, reviewer):
    builder = StateGraph(Article)
    builder.add_node("writer", writer)
    builder.add_node("reviewer", reviewer)
    builder.add_node("handle_review", lambda state: None)
    builder.add_node("save_draft", lambda state: None)
    builder.add_edge(START, "writer")
    builder.add_edge("writer", "reviewer")
    builder.add_conditional_edges("reviewer", after_reviewer, ["save_draft", "handle_review", END])
    builder.add_edge("handle_review", "writer")
    builder.add_edge("save_draft", END)
    return builder.compile()
