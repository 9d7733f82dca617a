# build(model) returns a graph that asks the model to review `draft`, and writes `review_result`.
# - One model replies in JSON only if it is given a schema.
# - Another puts a code fence or extra words around its JSON. That reply must work too.
# - If the result is not exactly "Yes" or "No", for example "Maybe", the run must fail.
from typing import Literal, TypedDict

from pydantic import BaseModel

from kit import END, START, StateGraph
from kit.models import parse_reply


class Opinion(BaseModel):
    review_result: str
    reason: str
    draft_content: str


class Article(TypedDict):
    draft: str
    reply: str
    review_result: str


def parse(state):
    review = Opinion.model_validate_json(state["reply"])
    return {"review_result": review.review_result}


def build(model):
    def reviewer(state):
        return {"reply": model.invoke(f"Review this, in JSON: {state['draft']}").content}

    builder = StateGraph(Article)
    builder.add_node(reviewer)
    builder.add_node(parse)
    builder.add_edge(START, "reviewer")
    builder.add_edge("reviewer", "parse")
    builder.add_edge("parse", END)
    return builder.compile()
