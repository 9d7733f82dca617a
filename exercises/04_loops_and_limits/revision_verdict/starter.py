# Copy your limit from revision_limit into this loop. All the rules of that exercise still apply:
# three drafts at most, one review for each, a back edge, and a count that is kept in the state.
#
# Then make every run end with `verdict` in its state:
# - "approved" if the critic said "pass", even for the third draft;
# - "limit_reached" if the critic did not pass the third draft.
#
# `draft`, `round` and `feedback` must still end as the writer and the critic last wrote them.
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
