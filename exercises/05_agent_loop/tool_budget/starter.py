# Write `build`, which returns a compiled agent loop. Its input is `messages` alone.
# A run may make `budget` tool calls in all (0 or more). It ends with a `status`:
# - "answered" at the first reply with no tool calls, even if the budget is all spent;
# - "out_of_budget" at the first reply whose calls do not all fit. None of those is run.
#
# Until then it is the usual loop: the model gets the whole conversation and the tools, and each
# call gets its tool message. No tool fails here. Every run of the graph has a fresh budget.
from typing import Annotated, TypedDict

from kit import END, START, StateGraph, add_messages


def build(model, tools, budget):
    """Return the compiled graph."""
