# This graph tries every failed payment again, and sometimes a customer pays twice. Change it:
#
#   `charge` raises                             attempts in all   if the last attempt fails
#   ConnectionError or TimeoutError             up to 3           go to `pay_at_door`
#   BankError with a `code` of 500 or more      up to 3           go to `pay_at_door`
#   BankError with a lower `code`               1                 go to `pay_at_door`
#   any other exception, which is a bug         1                 the run fails with it
#
# `pay` writes the status "paid". Add the node `pay_at_door`, which writes the status "unpaid".
# The bank takes the money only once for each key. Each order must be charged once.
# Let the retry policy of `pay` make the attempts. Keep its short wait, so that the checks are fast.
from typing import Literal, TypedDict
from uuid import uuid4

from langgraph.errors import NodeError
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, RetryPolicy


class BankError(Exception):
    def __init__(self, code):
        super().__init__(code)
        self.code = code


class Order(TypedDict):
    order_id: str
    amount: int
    status: str


def build(charge):
    def pay(state):
        key = str(uuid4())  # A random text.
        charge(key, state["amount"])
        return {"status": "paid"}

    policy = RetryPolicy(max_attempts=3, initial_interval=0.01, jitter=False, retry_on=Exception)
    builder = StateGraph(Order)
    builder.add_node(pay, retry_policy=policy)
    builder.add_edge(START, "pay")
    builder.add_edge("pay", END)
    return builder.compile()
