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
        except GraphInterrupt:
            raise  # A pause is not a failure. LangGraph must get it.
        except Exception:
            return Command(goto="apologise")

    return safe_node


def build(price_of, charge, checkpointer):
    # The node that pauses starts again after the answer, so the price is read in an earlier node.
    def look_up(state):
        return Command(update={"price": price_of(state["seat"])}, goto="confirm")

    def confirm(state):
        if interrupt(state["price"]) == "yes":
            return Command(goto="pay")
        return Command(update={"status": "cancelled"}, goto=END)

    def pay(state):
        charge(state["price"])
        return Command(update={"status": "paid"}, goto=END)

    builder = StateGraph(Order)
    builder.add_node("look_up", safely(look_up), destinations=("confirm", "apologise"))
    builder.add_node("confirm", safely(confirm), destinations=("pay", "apologise", END))
    builder.add_node("pay", safely(pay), destinations=("apologise", END))
    builder.add_node("apologise", lambda state: {"status": "failed"})
    builder.add_edge(START, "look_up")
    builder.add_edge("apologise", END)
    return builder.compile(checkpointer=checkpointer)
