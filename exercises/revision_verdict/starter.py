# This loop stops in time, but whoever gets its draft cannot tell why it stopped.
# Keep the loop as it is, and make every run end with `verdict` in its state:
# - "approved" if the critic said "pass", even on the third draft;
# - "limit_reached" if the third draft was not passed either.
#
# `feedback` must still end as the critic's own last words.
from typing import TypedDict

from kit import END, START, StateGraph


class State(TypedDict):
    topic: str
    draft: str
    feedback: str
    round: int


def after_critic(state):
    if state["feedback"] == "pass" or state["round"] >= 3:
        return END
    return "writer"


def build(writer, critic):
    builder = StateGraph(State)
    builder.add_node("writer", writer)
    builder.add_node("critic", critic)
    builder.add_edge(START, "writer")
    builder.add_edge("writer", "critic")
    builder.add_conditional_edges("critic", after_critic, ["writer", END])
    return builder.compile()
