# `build` gets two node functions and returns a compiled graph. Change it so that:
# - every draft is reviewed once;
# - the run finishes at the first "pass", or after the review of the third draft;
# - `feedback` ends as the critic's own last words, and the graph can be run again.
#
# writer returns the next `draft`, and `round` + 1. The input sets `round` to 0.
# critic returns `feedback`. Exactly "pass" approves the draft.
from typing import TypedDict

from kit import END, START, StateGraph


class State(TypedDict):
    topic: str
    draft: str
    feedback: str
    round: int


def after_critic(state):
    if state["feedback"] == "pass":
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
