# One node asks and parses. An enum limits the result, in place of a Literal.
from enum import Enum
from typing import TypedDict

from pydantic import BaseModel

from kit import END, START, StateGraph
from kit.models import parse_reply


class Result(Enum):
    YES = "Yes"
    NO = "No"


class Opinion(BaseModel):
    review_result: Result


class Article(TypedDict):
    draft: str
    review_result: str


def build(model):
    def reviewer(state):
        text = model.invoke([("user", state["draft"])], schema=Opinion).content
        return {"review_result": parse_reply(text, Opinion).review_result.value}

    builder = StateGraph(Article)
    builder.add_node(reviewer)
    builder.add_edge(START, "reviewer")
    builder.add_edge("reviewer", END)
    return builder.compile()
