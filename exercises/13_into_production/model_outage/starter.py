# Fix `build`. The graph takes `ticket`, and asks the model once.
# - A reply of the right shape still goes to `answer`, and any other reply to `hand_over`.
# - If asking raises a ModelError, the run goes to `hand_over` too, and finishes.
# - Any other exception is a bug, and must still fail the run.
from typing import Literal, TypedDict

from pydantic import BaseModel

from kit import END, START, StateGraph
from kit.models import ModelError, ReplyError, parse_reply


class Sorting(BaseModel):
    kind: Literal["question"]


class Desk(TypedDict):
    ticket: str
    understood: bool


def build(model):
    def classify(state):
        reply = model.invoke(state["ticket"], schema=Sorting)
        try:
            parse_reply(reply.content, Sorting)
        except ReplyError:
            return {"understood": False}
        return {"understood": True}

    builder = StateGraph(Desk)
    builder.add_node(classify)
    builder.add_node("answer", lambda state: None)
    builder.add_node("hand_over", lambda state: None)
    builder.add_edge(START, "classify")
    builder.add_conditional_edges(
        "classify", lambda state: state["understood"], {True: "answer", False: "hand_over"}
    )
    builder.add_edge("answer", END)
    builder.add_edge("hand_over", END)
    return builder.compile()
