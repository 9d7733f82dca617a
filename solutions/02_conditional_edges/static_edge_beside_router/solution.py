from typing import TypedDict

from kit import END, START, StateGraph


class Passenger(TypedDict):
    right_flight: bool
    cabin_kilos: int
    bag_in_hold: bool
    status: str


def after_check(state):
    if not state["right_flight"]:
        return "help_desk"
    if state["cabin_kilos"] > 8:
        return "take_bag"
    return "board"


builder = StateGraph(Passenger)
builder.add_node("check_pass", lambda state: None)
builder.add_node("help_desk", lambda state: {"status": "sent_to_desk"})
builder.add_node("board", lambda state: {"status": "on_board"})
builder.add_node("take_bag", lambda state: {"bag_in_hold": True})
builder.add_edge(START, "check_pass")
builder.add_conditional_edges("check_pass", after_check, ["help_desk", "take_bag", "board"])
builder.add_edge("take_bag", "board")
builder.add_edge("help_desk", END)
builder.add_edge("board", END)
graph = builder.compile()
