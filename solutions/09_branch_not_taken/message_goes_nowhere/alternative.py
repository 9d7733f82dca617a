# A Command writes the message and chooses the next node.
from typing import Literal, TypedDict

from kit import END, START, Command, StateGraph


class Article(TypedDict):
    review_result: str
    message: str
    inbox: str


def handle_review(state) -> Command[Literal["tell_author"]]:
    return Command(goto="tell_author", update={"message": "Please add sources."})


builder = StateGraph(Article)
builder.add_node(handle_review)
builder.add_node("tell_author", lambda state: {"inbox": state["message"]})
builder.add_node("save_draft", lambda state: None)
ways = {"Yes": "save_draft", "No": "handle_review"}
builder.add_conditional_edges(START, lambda state: state["review_result"], ways)
builder.add_edge("tell_author", END)
builder.add_edge("save_draft", END)
graph = builder.compile()
