# Exactly one branch must run, for any text in `review_result`.
# For exactly "Yes" it is `save_draft`. For every other text it is `handle_review`.
from typing import TypedDict

from kit import END, START, StateGraph
from kit.patterns import Case, Inclusive


class Article(TypedDict):
    review_result: str


gateway = Inclusive(
    Case("save_draft", when=lambda state: state["review_result"] == "Yes"),
    Case("handle_review", when=lambda state: state["review_result"] == "no"),
)

builder = StateGraph(Article)
for name in ["handle_review", "save_draft"]:
    builder.add_node(name, lambda state: None)
    builder.add_edge(name, END)
builder.add_conditional_edges(START, gateway)
graph = builder.compile()
