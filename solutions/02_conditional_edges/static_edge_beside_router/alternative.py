# The router reports two facts as one text, and the path_map is the whole table.
from typing import TypedDict

from kit import END, START, StateGraph

TABLE = {
    "wrong flight, light": "help_desk",
    "wrong flight, heavy": "help_desk",
    "right flight, light": "board",
    "right flight, heavy": "take_bag",
}


class Passenger(TypedDict):
    right_flight: bool
    cabin_kilos: int
    bag_in_hold: bool
    status: str


def describe(state):
    flight = "right" if state["right_flight"] else "wrong"
    bag = "light" if state["cabin_kilos"] <= 8 else "heavy"
    return f"{flight} flight, {bag}"


builder = StateGraph(Passenger)
builder.add_node("check_pass", lambda state: {"bag_in_hold": False})
builder.add_node("take_bag", lambda state: {"bag_in_hold": True})
builder.add_node("board", lambda state: {"status": "on_board"})
builder.add_node("help_desk", lambda state: {"status": "sent_to_desk"})
builder.add_edge(START, "check_pass")
builder.add_conditional_edges("check_pass", describe, TABLE)
builder.add_edge("take_bag", "board")
builder.add_edge("board", END)
builder.add_edge("help_desk", END)
graph = builder.compile()
