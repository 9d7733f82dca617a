# This takeaway graph works. Keep every trace and final state, and change how it decides:
# - `take_order` returns a plain dict, and a router chooses `counter` or `dispatch`;
# - `dispatch` returns a Command that chooses `deliver` or `apologise`, and has no router.
#
# Both decisions declare their two destinations.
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
