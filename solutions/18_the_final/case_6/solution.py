from itertools import cycle
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import RetryPolicy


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
        try:
            open_lock(state["bike"])
        except Jammed:
            return {"opened": False}
        return {"opened": True}

    policy = RetryPolicy(
        max_attempts=3, retry_on=ConnectionError, initial_interval=0.001, jitter=False
    )
    builder = StateGraph(Ride)
    builder.add_node("unlock", unlock, retry_policy=policy)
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
