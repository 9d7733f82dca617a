# `build` gets two node functions and returns a compiled graph, in which:
# - every draft is scored once: the writer returns `draft`, and the critic returns `score`;
# - the run finishes at the first draft that scores no higher than the best before it;
# - `best_draft` and `best_score` end as the best draft (the earlier, in a tie) and its score.
#
# The input sets `best_draft` to "" and `best_score` to -1. The graph can be run again.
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
