# After a "No", `handle_review` writes a message, and then `tell_author` copies it to `inbox`.
# After a "Yes", only `save_draft` runs.
from typing import TypedDict

from kit import END, START, StateGraph


class Article(TypedDict):
    review_result: str
    message: str
    inbox: str


builder = StateGraph(Article)
builder.add_node("handle_review", lambda state: {"message": "Please add sources."})
builder.add_node("tell_author", lambda state: {"inbox": state["message"]})
builder.add_node("save_draft", lambda state: None)
ways = {"Yes": "save_draft", "No": "handle_review"}
builder.add_conditional_edges(START, lambda state: state["review_result"], ways)
builder.add_edge("tell_author", END)
builder.add_edge("save_draft", END)
graph = builder.compile()
