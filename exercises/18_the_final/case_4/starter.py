# The ferry company's rules:
#
# - A passenger who does not want a cabin is not asked anything. The status is "seat".
# - For any other, `hold()` reserves a free cabin and returns its number. The run then pauses
#   with a question such as "Cabin 101?".
# - After the answer "yes", that cabin is in the key `cabin`, and the status is "cabin".
# - After any other answer, `release(number)` makes the cabin free again. The status is "seat".
# - Several passengers can be waiting to answer at the same time.
#
# The checks call `build` with their own two functions. You may add nodes.
from itertools import count
from typing import TypedDict

from kit import END, START, StateGraph, interrupt


class Booking(TypedDict):
    wants_cabin: bool
    cabin: int
    accepted: bool
    status: str


def at_start(state):
    return "offer" if state["wants_cabin"] else "give_seat"


def after_offer(state):
    return "give_cabin" if state["accepted"] else "free_cabin"


def build(hold, release):
    def offer(state):
        cabin = hold()
        return {"cabin": cabin, "accepted": interrupt(f"Cabin {cabin}?") == "yes"}

    def free_cabin(state):
        release(state["cabin"])

    builder = StateGraph(Booking)
    builder.add_node("offer", offer)
    builder.add_node("free_cabin", free_cabin)
    builder.add_node("give_cabin", lambda state: {"status": "cabin"})
    builder.add_node("give_seat", lambda state: {"status": "seat"})
    builder.add_conditional_edges(START, at_start, ["offer", "give_seat"])
    builder.add_conditional_edges("offer", after_offer, ["give_cabin", "free_cabin"])
    builder.add_edge("free_cabin", "give_seat")
    builder.add_edge("give_cabin", END)
    builder.add_edge("give_seat", END)
    return builder.compile()


# For practice, `hold` gives the numbers 101, 102 and so on. There is no bug in these lines.
numbers = count(101)
graph = build(hold=lambda: next(numbers), release=lambda number: None)
