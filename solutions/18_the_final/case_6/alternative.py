# The node makes the attempts itself. This works, but the run does not record them.
from itertools import cycle
from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class Jammed(Exception):
    """The lock answered that it cannot move."""


class Ride(TypedDict):
    bike: str
    opened: bool
    status: str


def after_unlock(state):
    return "start_ride" if state["opened"] else "send_mechanic"


def build(open_lock):
    def unlock(state):
        for attempt in (1, 2, 3):
            try:
                open_lock(state["bike"])
                return {"opened": True}
            except Jammed:
                return {"opened": False}
            except ConnectionError:
                if attempt == 3:
                    raise
        return None

    builder = StateGraph(Ride)
    builder.add_node("unlock", unlock)
    builder.add_node("start_ride", lambda state: {"status": "riding"})
    builder.add_node("send_mechanic", lambda state: {"status": "broken"})
    builder.add_edge(START, "unlock")
    builder.add_conditional_edges("unlock", after_unlock, ["start_ride", "send_mechanic"])
    builder.add_edge("start_ride", END)
    builder.add_edge("send_mechanic", END)
    return builder.compile()


signal = cycle(["weak", "good"])


def practice_lock(bike):
    """The locks of the bikes "park", "tunnel" and "rusty". There is no bug in here."""
    if bike == "rusty":
        raise Jammed
    if bike == "tunnel" and next(signal) == "weak":
        raise ConnectionError


graph = build(practice_lock)
