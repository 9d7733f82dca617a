import operator
from typing import Annotated, TypedDict

from pydantic import BaseModel

from kit import END, START, Send, StateGraph, interrupt
from kit.models import ModelError, parse_reply


class Sorting(BaseModel):
    kind: str
    confidence: float


class Desk(TypedDict):
    ticket: str
    shops: list[str]
    prices: Annotated[dict, operator.or_]
    queue: list[str]
    status: str


def build(model, quote, book):
    def read(state):
        try:
            said = parse_reply(model.invoke(f"Sort this: {state['ticket']}").content, Sorting)
            wanted = said.kind == "repair" and said.confidence >= 0.8
        except ModelError:
            wanted = False
        return {"status": "handed_over", "queue": state["shops"] if wanted else []}

    def shortlist(state):
        return {"queue": sorted(state["prices"], key=state["prices"].get)[:2]}

    def attempt(state):
        shop, *rest = state["queue"]
        if state["prices"][shop] > 100 and interrupt(shop) is not True:
            return {"status": "declined", "queue": []}
        return {"status": "booked", "queue": []} if book(shop) else {"queue": rest}

    builder = StateGraph(Desk).add_node(read).add_node(shortlist).add_node(attempt)
    builder.add_node("price", lambda shop: {"prices": {shop: quote(shop)}})
    builder.add_edge(START, "read").add_edge("price", "shortlist").add_edge("shortlist", "attempt")
    builder.add_conditional_edges(
        "read", lambda state: [Send("price", shop) for shop in state["queue"]] or END
    )
    builder.add_conditional_edges("attempt", lambda state: "attempt" if state["queue"] else END)
    return builder.compile()
