from typing import Literal, TypedDict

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


def is_temporary(error):
    if isinstance(error, BankError):
        return error.code >= 500
    return isinstance(error, (ConnectionError, TimeoutError))


def on_error(state, error: NodeError) -> Command[Literal["pay_at_door"]]:
    if not isinstance(error.error, (BankError, ConnectionError, TimeoutError)):
        raise error.error
    return Command(goto="pay_at_door")


def build(charge):
    def pay(state):
        charge(state["order_id"], state["amount"])
        return {"status": "paid"}

    policy = RetryPolicy(max_attempts=3, initial_interval=0.01, jitter=False, retry_on=is_temporary)
    builder = StateGraph(Order)
    builder.add_node(pay, retry_policy=policy, error_handler=on_error)
    builder.add_node("pay_at_door", lambda state: {"status": "unpaid"})
    builder.add_edge(START, "pay")
    builder.add_edge("pay", END)
    builder.add_edge("pay_at_door", END)
    return builder.compile()
