# One node still, but a payment is safe to repeat: it has a key, and a known key is not paid again.
# A real ledger of keys is kept in a database, or by the bank.
from typing import TypedDict

from kit import END, START, StateGraph, interrupt


class Claim(TypedDict):
    order: str
    amount: int
    status: str


def build(pay):
    ledger = set()

    def pay_once(order, part, amount):
        if (order, part) not in ledger:
            pay(order, amount)
            ledger.add((order, part))

    def refund(state):
        pay_once(state["order"], "advance", min(state["amount"], 100))
        rest = state["amount"] - 100
        if rest > 0:
            if not interrupt(f"Refund the other {rest}?"):
                return {"status": "partly_refunded"}
            pay_once(state["order"], "rest", rest)
        return {"status": "refunded"}

    builder = StateGraph(Claim)
    builder.add_node(refund)
    builder.add_edge(START, "refund")
    builder.add_edge("refund", END)
    return builder.compile()
