# `build` returns a compiled graph that takes `ticket` and `shops`, a list of names.
# 1. Ask `model` once, with the ticket in the prompt. Go on only if the reply is a `Sorting`
#    of the kind "repair" with a confidence of 0.8 or more, and there is a shop.
# 2. Call quote(shop) for the price of each shop, once, in one worker for each shop.
# 3. Try the cheapest shop. If its price is over 100, first pause with its name as the question.
# 4. Call book(shop) once. If it returns False, do 3 and 4 for the next cheapest, but for no third.
# The run ends with the status "booked", "declined" (a pause got any answer but True) or
# "handed_over" (every other end, also a ModelError). Any other exception must fail the run.
# Two runs at the same time must not mix their values, so keep none outside the state.
import operator
from typing import Annotated, Literal, TypedDict

from pydantic import BaseModel

from kit import END, START, Command, Send, StateGraph, interrupt
from kit.models import ModelError, parse_reply


class Sorting(BaseModel):
    kind: Literal["repair", "other"]
    confidence: float


class Desk(TypedDict):
    ticket: str
    shops: list[str]
    status: str


def build(model, quote, book):
    builder = StateGraph(Desk)
    builder.add_node("hand_over", lambda state: {"status": "handed_over"})
    builder.add_edge(START, "hand_over")
    builder.add_edge("hand_over", END)
    return builder.compile()
