from typing import TypedDict

from kit import END, START, StateGraph


class Article(TypedDict):
    round: int
    review_result: str


def rewrite_or_stop(state):
    return "writer" if state["round"] < 3 else END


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
    builder.add_conditional_edges("handle_review", rewrite_or_stop, ["writer", END])
    builder.add_edge("save_draft", END)
    return builder.compile()
