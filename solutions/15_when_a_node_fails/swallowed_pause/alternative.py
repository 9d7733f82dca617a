# Error handlers replace the wrapper, and the price is looked up in a node before the pause.
from dataclasses import dataclass
from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt


@dataclass
class Order:
    seat: str
    price: int = 0
    status: str = "open"


def on_error(state) -> Command[Literal["apologise"]]:
    return Command(goto="apologise")


def confirm(state) -> Command[Literal["pay", "__end__"]]:
    if interrupt(state.price) == "yes":
        return Command(goto="pay")
    return Command(update={"status": "cancelled"}, goto=END)


def build(price_of, charge, checkpointer):
    def pay(state):
        charge(state.price)
        return {"status": "paid"}

    builder = StateGraph(Order)
    builder.add_node(
        "look_up", lambda state: {"price": price_of(state.seat)}, error_handler=on_error
    )
    builder.add_node(confirm)
    builder.add_node(pay, error_handler=on_error)
    builder.add_node("apologise", lambda state: {"status": "failed"})
    builder.add_edge(START, "look_up")
    builder.add_edge("look_up", "confirm")
    builder.add_edge("pay", END)
    builder.add_edge("apologise", END)
    return builder.compile(checkpointer=checkpointer)
