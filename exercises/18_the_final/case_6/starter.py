# The bike company's rules:
#
# - `open_lock(bike)` sends a radio message to the lock. If it returns, the status is "riding".
# - If it raises `Jammed`, the lock is broken. It is not tried again, and the run goes to
#   `send_mechanic`, which writes the status "broken".
# - If it raises `ConnectionError`, the message was lost. The lock is tried up to 3 times in all.
#   If the last attempt fails too, the run fails with that error.
# - Any other error fails the run at once.
#
# The checks call `build` with their own `open_lock`. Keep the short wait between attempts.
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
        except Exception:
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
