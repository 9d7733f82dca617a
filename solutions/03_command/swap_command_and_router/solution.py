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


def take_order(state):
    return {"price": 12 * state["pizzas"]}


def after_order(state):
    return "counter" if state["collect"] else "dispatch"


def dispatch(state) -> Command[Literal["deliver", "apologise"]]:
    vehicle = vehicle_for(state["km"])
    return Command(update={"vehicle": vehicle}, goto="deliver" if vehicle else "apologise")


builder = StateGraph(Order)
builder.add_node(take_order)
builder.add_node(dispatch)
builder.add_node("counter", lambda state: {"status": "ready"})
builder.add_node("deliver", lambda state: {"status": "on_its_way"})
builder.add_node("apologise", lambda state: {"status": "too_far"})
builder.add_edge(START, "take_order")
builder.add_conditional_edges("take_order", after_order, ["counter", "dispatch"])
builder.add_edge("counter", END)
builder.add_edge("deliver", END)
builder.add_edge("apologise", END)
graph = builder.compile()
