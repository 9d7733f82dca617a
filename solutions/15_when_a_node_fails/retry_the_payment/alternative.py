# An earlier node makes the key. `pay` catches what a retry cannot fix, and the policy lists types.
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
    key: str
    status: str


TEMPORARY = (BankError, ConnectionError, TimeoutError)


def on_error(state, error: NodeError) -> Command[Literal["pay_at_door"]]:
    if isinstance(error.error, TEMPORARY):
        return Command(goto="pay_at_door")
    raise error.error


def build(charge):
    def pay(state) -> Command[Literal["pay_at_door", "__end__"]]:
        try:
            charge(state["key"], state["amount"])
        except BankError as error:
            if error.code >= 500:
                raise
            return Command(goto="pay_at_door")
        return Command(update={"status": "paid"}, goto=END)

    policy = RetryPolicy(initial_interval=0, jitter=False, retry_on=TEMPORARY)
    builder = StateGraph(Order)
    builder.add_node("make_key", lambda state: {"key": str(uuid4())})
    builder.add_node(pay, retry_policy=policy, error_handler=on_error)
    builder.add_node("pay_at_door", lambda state: {"status": "unpaid"})
    builder.add_edge(START, "make_key")
    builder.add_edge("make_key", "pay")
    builder.add_edge("pay_at_door", END)
    return builder.compile()
