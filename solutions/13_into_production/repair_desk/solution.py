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
    quotes: Annotated[list, operator.add]  # Pairs of a price and a shop.
    tried: Annotated[int, operator.add]
    status: str


def build(model, quote, book):
    def classify(state):
        try:
            said = parse_reply(model.invoke(state["ticket"], schema=Sorting).content, Sorting)
        except ModelError:
            return Command(goto="hand_over")
        if said.kind == "repair" and said.confidence >= 0.8 and state["shops"]:
            return Command(goto=[Send("ask_price", shop) for shop in state["shops"]])
        return Command(goto="hand_over")

    def ask_price(shop):
        return {"quotes": [(quote(shop), shop)]}

    def approve(state):
        price, shop = sorted(state["quotes"])[state["tried"]]
        if price > 100 and interrupt(shop) is not True:
            return Command(goto=END, update={"status": "declined"})
        return Command(goto="reserve")

    def reserve(state):
        _, shop = sorted(state["quotes"])[state["tried"]]
        if book(shop):
            return Command(goto=END, update={"status": "booked"})
        if state["tried"] + 1 < min(2, len(state["shops"])):
            return Command(goto="approve", update={"tried": 1})
        return Command(goto="hand_over")

    builder = StateGraph(Desk)
    builder.add_node(classify, destinations=("ask_price", "hand_over"))
    builder.add_node(ask_price)
    builder.add_node(approve, destinations=("reserve", END))
    builder.add_node(reserve, destinations=("approve", "hand_over", END))
    builder.add_node("hand_over", lambda state: {"status": "handed_over"})
    builder.add_edge(START, "classify")
    builder.add_edge("ask_price", "approve")
    builder.add_edge("hand_over", END)
    return builder.compile()
