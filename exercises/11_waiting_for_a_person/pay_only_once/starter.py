# `build` receives a function, pay(order, amount), which sends real money. Fix the two bugs.
# - The first 100 (or all of a smaller amount) is paid once, before any pause.
# - That payment is made in a node that does not pause. Do not remember it outside the state.
# - For more than 100, the run pauses exactly once. After the answer True, the rest is paid.
# - Every other answer is a refusal, even "yes" or 1. Nothing more is paid after a refusal.
# - `status` ends as "partly_refunded" after a refusal, and otherwise as "refunded".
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
