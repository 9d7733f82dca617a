from typing import TypedDict

from kit import END, START, StateGraph
from kit.patterns import Case, Inclusive


class Article(TypedDict):
    review_result: str


gateway = Inclusive(
    Case("save_draft", when=lambda state: state["review_result"] == "Yes"),
    Case("handle_review"),
)

builder = StateGraph(Article)
for name in ["handle_review", "save_draft"]:
    builder.add_node(name, lambda state: None)
    builder.add_edge(name, END)
builder.add_conditional_edges(START, gateway)
graph = builder.compile()
