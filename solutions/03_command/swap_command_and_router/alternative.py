# A bool router, and a Command whose destinations are declared in the wiring.
from typing import TypedDict

from kit import END, START, Command, StateGraph

RANGES = {"bike": 3, "scooter": 8}
ENDINGS = {"counter": "ready", "deliver": "on_its_way", "apologise": "too_far"}


class Order(TypedDict):
    pizzas: int
    collect: bool
    km: int
    price: int
    vehicle: str | None
    status: str


def dispatch(state):
    for vehicle, reach in RANGES.items():
        if state["km"] <= reach:
            return Command(goto="deliver", update={"vehicle": vehicle})
    return Command(goto="apologise", update={"vehicle": None})


builder = StateGraph(Order)
builder.add_node("take_order", lambda state: {"price": state["pizzas"] * 12})
builder.add_node(dispatch, destinations=("deliver", "apologise"))
for ending, status in ENDINGS.items():
    builder.add_node(ending, lambda state, status=status: {"status": status})
    builder.add_edge(ending, END)
builder.add_edge(START, "take_order")
builder.add_conditional_edges(
    "take_order", lambda state: state["collect"], {True: "counter", False: "dispatch"}
)
graph = builder.compile()
