# `build` gets a function, pay(order, amount), which moves real money. Mend the graph, so that:
# - the first 100, or the whole of a smaller amount, is paid once, before any pause;
# - for more than 100 it pauses once, and pays the rest only if the answer is True;
# - `status` ends as "refunded", or as "partly_refunded" after the answer False.
from typing import TypedDict

from kit import END, START, StateGraph, interrupt


class Claim(TypedDict):
    order: str
    amount: int
    status: str


def build(pay):
    def refund(state):
        pay(state["order"], min(state["amount"], 100))
        rest = state["amount"] - 100
        if rest > 0:
            if not interrupt(f"Refund the other {rest}?"):
                return {"status": "partly_refunded"}
            pay(state["order"], rest)
        return {"status": "refunded"}

    builder = StateGraph(Claim)
    builder.add_node(refund)
    builder.add_edge(START, "refund")
    builder.add_edge("refund", END)
    return builder.compile()
