# `build` gets two node functions, and returns a compiled graph. Change the code so that:
# - the critic reviews every draft once;
# - the run finishes at the first "pass", or after the review of the third draft;
# - `draft`, `round` and `feedback` end as the writer and the critic last wrote them;
# - the graph loops with a back edge, and not with `while` or `for` inside a node;
# - every run counts its drafts from 0, whatever happened in an earlier run of the graph.
#
# writer returns the next `draft`, and `round` + 1. The input sets `round` to 0.
# critic returns `feedback`. Only the exact text "pass" approves the draft.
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
