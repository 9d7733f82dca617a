# Every booking begins with `reserve`, which holds a cabin only for a passenger who wants one.
from itertools import count
from typing import TypedDict

from kit import END, START, StateGraph, interrupt


class Booking(TypedDict):
    wants_cabin: bool
    cabin: int
    accepted: bool
    status: str


def after_reserve(state):
    return "offer" if state["wants_cabin"] else "give_seat"


def after_offer(state):
    return "give_cabin" if state["accepted"] else "free_cabin"


def build(hold, release):
    def reserve(state):
        return {"cabin": hold()} if state["wants_cabin"] else None

    def offer(state):
        return {"accepted": interrupt(f"Cabin {state['cabin']}?") == "yes"}

    def free_cabin(state):
        release(state["cabin"])

    builder = StateGraph(Booking)
    builder.add_node("reserve", reserve)
    builder.add_node("offer", offer)
    builder.add_node("free_cabin", free_cabin)
    builder.add_node("give_cabin", lambda state: {"status": "cabin"})
    builder.add_node("give_seat", lambda state: {"status": "seat"})
    builder.add_edge(START, "reserve")
    builder.add_conditional_edges("reserve", after_reserve, ["offer", "give_seat"])
    builder.add_conditional_edges("offer", after_offer, ["give_cabin", "free_cabin"])
    builder.add_edge("free_cabin", "give_seat")
    builder.add_edge("give_cabin", END)
    builder.add_edge("give_seat", END)
    return builder.compile()


# For practice, `hold` gives the numbers 101, 102 and so on. There is no bug in these lines.
numbers = count(101)
graph = build(hold=lambda: next(numbers), release=lambda number: None)
