from contextlib import suppress
from typing import Literal, TypedDict

from pydantic import create_model

from kit import START, Command, StateGraph
from kit.models import ModelError, parse_reply

Sorting = create_model("Sorting", kind=(Literal["question"], ...))


class Desk(TypedDict):
    ticket: str


def build(model):
    def classify(state):
        with suppress(ModelError):
            parse_reply(model.invoke(state["ticket"]).content, Sorting)
            return Command(goto="answer")
        return Command(goto="hand_over")

    builder = StateGraph(Desk).add_node(classify).add_edge(START, "classify")
    for name in ["answer", "hand_over"]:
        builder.add_node(name, lambda state: None)
    return builder.compile()
