from typing import Literal, TypedDict

from pydantic import BaseModel

from kit import END, START, StateGraph
from kit.models import parse_reply


class Opinion(BaseModel):
    review_result: Literal["Yes", "No"]
    reason: str
    draft_content: str


class Article(TypedDict):
    draft: str
    reply: str
    review_result: str


def parse(state):
    review = parse_reply(state["reply"], Opinion)
    return {"review_result": review.review_result}


def build(model):
    def reviewer(state):
        reply = model.invoke(f"Review this, in JSON: {state['draft']}", schema=Opinion)
        return {"reply": reply.content}

    builder = StateGraph(Article)
    builder.add_node(reviewer)
    builder.add_node(parse)
    builder.add_edge(START, "reviewer")
    builder.add_edge("reviewer", "parse")
    builder.add_edge("parse", END)
    return builder.compile()
