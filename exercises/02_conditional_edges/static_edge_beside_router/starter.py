# The gate tries to board every passenger, even one for another flight. Fix that first.
# No node may have both a static edge and a router. Then add a node `take_bag`:
#
#   right_flight   cabin_kilos   trace                         status
#   False          any           check_pass, help_desk         "sent_to_desk"
#   True           up to 8       check_pass, board             "on_board"
#   True           over 8        check_pass, take_bag, board   "on_board"
#
# The last node of each trace writes the status. Only `take_bag` writes `bag_in_hold` as True.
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
    return END


builder = StateGraph(Passenger)
builder.add_node("check_pass", lambda state: None)
builder.add_node("help_desk", lambda state: {"status": "sent_to_desk"})
builder.add_node("board", lambda state: {"status": "on_board"})
builder.add_edge(START, "check_pass")
builder.add_edge("check_pass", "board")  # The usual way.
builder.add_conditional_edges("check_pass", after_check, ["help_desk", END])
builder.add_edge("help_desk", END)
builder.add_edge("board", END)
graph = builder.compile()
