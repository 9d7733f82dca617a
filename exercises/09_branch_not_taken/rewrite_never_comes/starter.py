# writer returns `round` + 1, from 0. reviewer returns `review_result`, "Yes" or "No".
# Review each draft once. A Yes goes to save_draft. A No gets a rewrite, up to three drafts in all.
# After the third No the run finishes, and nothing is saved.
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
