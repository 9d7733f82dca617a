from typing import TypedDict

from kit import END, START, StateGraph, interrupt


class Claim(TypedDict):
    order: str
    amount: int
    status: str


def build(pay):
    def advance(state):
        pay(state["order"], min(state["amount"], 100))

    def settle(state):
        rest = state["amount"] - 100
        if rest > 0:
            if interrupt(f"Refund the other {rest}?") is not True:
                return {"status": "partly_refunded"}
            pay(state["order"], rest)
        return {"status": "refunded"}

    builder = StateGraph(Claim)
    builder.add_node(advance)
    builder.add_node(settle)
    builder.add_edge(START, "advance")
    builder.add_edge("advance", "settle")
    builder.add_edge("settle", END)
    return builder.compile()
