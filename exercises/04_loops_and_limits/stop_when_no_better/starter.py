# `build` gets two node functions. It must return a compiled graph in which:
# - the writer returns a `draft`, and then the critic returns its `score`, once for each draft;
# - the run finishes at the first draft whose score is not higher than the best score before it;
# - `best_draft` and `best_score` end as the best draft and its score. In a tie, keep the earlier;
# - the loop is made with a back edge, and not with `while` or `for` inside a node.
#
# The input sets `best_draft` to "" and `best_score` to -1, and has no other keys.
# A second run of the graph must behave like the first. Do not change the state in place.
from typing import TypedDict

from kit import END, START, StateGraph


class State(TypedDict):
    draft: str
    score: int
    best_draft: str
    best_score: int


def build(writer, critic):
    builder = StateGraph(State)
    # Add the nodes and the edges.
    return builder.compile()
