# No customer is ever asked to accept the price, and every order ends as "failed". Fix it.
#
# - `price_of(seat)` gives the price. `confirm` pauses with that price as its question.
# - After the answer "yes", `pay` calls `charge(price)` once, and the status is "paid". It must be
#   the price that the customer saw, even if `price_of` has another one by then.
# - After any other answer nothing is charged, and the status is "cancelled".
# - If `price_of` or `charge` raises an exception of any type, the run still finishes: it goes to
#   `apologise`, which writes the status "failed".
#
# You may add nodes.
from typing import TypedDict

from langgraph.errors import GraphInterrupt
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt


class Order(TypedDict):
    seat: str
    price: int
    status: str


def safely(node):
    """Return a node that does the same work, but goes to `apologise` if something goes wrong."""

    def safe_node(state):
        try:
            return node(state)
        except Exception:
            return Command(goto="apologise")

    return safe_node


def build(price_of, charge, checkpointer):
    def confirm(state):
        price = price_of(state["seat"])
        if interrupt(price) == "yes":
            return Command(update={"price": price}, goto="pay")
        return Command(update={"status": "cancelled"}, goto=END)

    def pay(state):
        charge(state["price"])
        return Command(update={"status": "paid"}, goto=END)

    builder = StateGraph(Order)
    builder.add_node("confirm", safely(confirm), destinations=("pay", "apologise", END))
    builder.add_node("pay", safely(pay), destinations=("apologise", END))
    builder.add_node("apologise", lambda state: {"status": "failed"})
    builder.add_edge(START, "confirm")
    builder.add_edge("apologise", END)
    return builder.compile(checkpointer=checkpointer)
