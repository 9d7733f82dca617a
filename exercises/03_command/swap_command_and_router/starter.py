# This graph works. Change how it decides, but keep every trace and every final state the same:
# - `take_order` returns a plain dict with `price`, and a router chooses `counter` or `dispatch`;
# - `dispatch` has no router. Its Command writes `vehicle`, and chooses `deliver` or `apologise`.
#
# Declare the two destinations of each decision, and remove any declaration that is no longer true.
from typing import Literal, TypedDict

from kit import END, START, Command, StateGraph


class Order(TypedDict):
    pizzas: int
    collect: bool
    km: int
    price: int
    vehicle: str | None
    status: str


def vehicle_for(km):
    if km <= 3:
        return "bike"
    return "scooter" if km <= 8 else None


def take_order(state) -> Command[Literal["counter", "dispatch"]]:
    goto = "counter" if state["collect"] else "dispatch"
    return Command(update={"price": 12 * state["pizzas"]}, goto=goto)


def dispatch(state):
    return {"vehicle": vehicle_for(state["km"])}


def after_dispatch(state):
    return "deliver" if vehicle_for(state["km"]) else "apologise"


builder = StateGraph(Order)
builder.add_node(take_order)
builder.add_node(dispatch)
builder.add_node("counter", lambda state: {"status": "ready"})
builder.add_node("deliver", lambda state: {"status": "on_its_way"})
builder.add_node("apologise", lambda state: {"status": "too_far"})
builder.add_edge(START, "take_order")
builder.add_conditional_edges("dispatch", after_dispatch, ["deliver", "apologise"])
builder.add_edge("counter", END)
builder.add_edge("deliver", END)
builder.add_edge("apologise", END)
graph = builder.compile()
