# A router that returns True or False always chooses exactly one branch.
from typing import TypedDict

from kit import END, START, StateGraph


class Article(TypedDict):
    review_result: str


def is_accepted(state):
    return state["review_result"] == "Yes"


builder = StateGraph(Article)
for name in ["handle_review", "save_draft"]:
    builder.add_node(name, lambda state: None)
    builder.add_edge(name, END)
builder.add_conditional_edges(START, is_accepted, {True: "save_draft", False: "handle_review"})
graph = builder.compile()
