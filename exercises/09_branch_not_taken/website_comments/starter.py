# This graph has several bugs. A comment from the staff goes directly to `publish`. Any other
# comment goes to `ask_model`, then to `parse`, and then only to these nodes:
#
#   the verdict is "spam"                                  hide, and then tell_author
#   the verdict is "fine", and the text has no "http"      publish
#   the verdict is "fine", and the text has "http"         ask_person
#   the reply has another verdict, or none                 ask_person
#
# A reply still counts if it has a code fence or extra words around its JSON.
from typing import Literal, TypedDict

from pydantic import BaseModel

from kit import END, START, StateGraph
from kit.patterns import Case, Inclusive


class Opinion(BaseModel):
    verdict: Literal["fine", "spam"]


class Comment(TypedDict):
    text: str
    staff: bool
    reply: str
    verdict: str


def first_node(state):
    return "publish" if state["staff"] else "ask_the_model"


def parse(state):
    try:
        return {"verdict": Opinion.model_validate_json(state["reply"]).verdict}
    except ValueError:
        return {"verdict": ""}


gateway = Inclusive(
    Case("hide", when=lambda s: s["verdict"] == "spam"),
    Case("publish", when=lambda s: s["verdict"] == "fine"),
    Case("ask_person", when=lambda s: s["verdict"] == "" or "http" in s["text"]),
)


def build(model):
    def ask_model(state):
        return {"reply": model.invoke(f"Is this spam? {state['text']}", schema=Opinion).content}

    builder = StateGraph(Comment)
    builder.add_node(ask_model)
    builder.add_node(parse)
    for name in ["publish", "hide", "tell_author", "ask_person"]:
        builder.add_node(name, lambda state: None)
    builder.add_conditional_edges(START, first_node)
    builder.add_edge("ask_model", "parse")
    builder.add_conditional_edges("parse", gateway)
    for name in ["publish", "hide", "tell_author", "ask_person"]:
        builder.add_edge(name, END)
    return builder.compile()
