# Each payment has a node of its own, and the node that asks does nothing else.
from dataclasses import dataclass

from kit import END, START, Command, StateGraph, interrupt


@dataclass
class Claim:
    order: str
    amount: int
    status: str = "running"


def ask(state):
    if interrupt(f"Refund the other {state.amount - 100}?") is True:
        return Command(goto="pay_rest")
    return Command(goto=END, update={"status": "partly_refunded"})


def build(pay):
    def pay_first(state):
        pay(state.order, min(state.amount, 100))
        if state.amount > 100:
            return Command(goto="ask")
        return Command(goto=END, update={"status": "refunded"})

    def pay_rest(state):
        pay(state.order, state.amount - 100)
        return {"status": "refunded"}

    builder = StateGraph(Claim)
    builder.add_node(pay_first, destinations=("ask", END))
    builder.add_node(ask, destinations=("pay_rest", END))
    builder.add_node(pay_rest)
    builder.add_edge(START, "pay_first")
    builder.add_edge("pay_rest", END)
    return builder.compile()
