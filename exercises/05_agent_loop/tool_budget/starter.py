# Write `build`, which returns a compiled agent loop. Its input has only the key `messages`.
# One run may make `budget` tool calls in total (0 or more). The run finishes with a `status`:
# - "answered" at the first reply with no tool calls, even if the whole budget is spent;
# - "out_of_budget" at the first reply with more calls than the budget has left. Run none of them.
#
# Every run has the full budget. The input may hold earlier questions, with their tool calls and
# results. Those calls do not count.
#
# The rules of close_agent_loop apply: the model gets all the messages and the tools, each call that
# runs gets its tool message, and the graph loops with a back edge. No tool fails here.
from typing import Annotated, TypedDict

from kit import END, START, StateGraph, add_messages


def build(model, tools, budget):
    # A function that is defined in here can read `model`, `tools` and `budget`.
    def call_model(state):
        return {"messages": [model.invoke(state["messages"], tools=tools)]}

    def after_model(state):
        """Return the name of the next node. Compare the number of calls with `budget` here."""

    # Add the state and the other nodes. Then connect them, and return the compiled graph.
