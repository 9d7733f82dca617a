# An ordinary router returns one name, so two branches can never run together.
from typing import Literal, TypedDict

from pydantic import BaseModel

from kit import END, START, StateGraph
from kit.models import ReplyError, parse_reply


class Opinion(BaseModel):
    verdict: Literal["fine", "spam"]


class Comment(TypedDict):
    text: str
    staff: bool
    reply: str
    verdict: str


def first_node(state):
    return "publish" if state["staff"] else "ask_model"


def parse(state):
    try:
        return {"verdict": parse_reply(state["reply"], Opinion).verdict}
    except ReplyError:
        return {"verdict": ""}


def after_parse(state) -> Literal["hide", "publish", "ask_person"]:
    if state["verdict"] == "spam":
        return "hide"
    if state["verdict"] != "fine" or "http" in state["text"]:
        return "ask_person"
    return "publish"


def build(model):
    def ask_model(state):
        return {"reply": model.invoke(f"Is this spam? {state['text']}", schema=Opinion).content}

    builder = StateGraph(Comment)
    builder.add_node(ask_model)
    builder.add_node(parse)
    for name in ["publish", "hide", "tell_author", "ask_person"]:
        builder.add_node(name, lambda state: None)
    builder.add_conditional_edges(START, first_node, ["publish", "ask_model"])
    builder.add_edge("ask_model", "parse")
    builder.add_conditional_edges("parse", after_parse)
    builder.add_edge("hide", "tell_author")
    for name in ["publish", "tell_author", "ask_person"]:
        builder.add_edge(name, END)
    return builder.compile()
