# Give this loop your limit from revision_limit: every draft is reviewed once, three at most.
# Then make every run end with `verdict` in its state:
# - "approved" if the critic said "pass", even on the third draft;
# - "limit_reached" if the third draft was not passed either.
#
# `feedback` must still end as the critic's own last words, and the graph can be run again.
from typing import TypedDict

from kit import END, START, StateGraph


class State(TypedDict):
    topic: str
    draft: str
    feedback: str
    round: int


def after_critic(state):  # Your limit goes in here.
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
