# Each way out of the loop has its own node, so the trace shows the verdict too.
from typing import TypedDict

from kit import END, START, StateGraph


class State(TypedDict):
    topic: str
    draft: str
    feedback: str
    round: int
    verdict: str


def after_critic(state):
    if state["feedback"] == "pass":
        return "approve"
    return "writer" if state["round"] < 3 else "give_up"


def build(writer, critic):
    builder = StateGraph(State)
    builder.add_node("writer", writer)
    builder.add_node("critic", critic)
    builder.add_node("approve", lambda state: {"verdict": "approved"})
    builder.add_node("give_up", lambda state: {"verdict": "limit_reached"})
    builder.add_edge(START, "writer")
    builder.add_edge("writer", "critic")
    builder.add_conditional_edges("critic", after_critic, ["writer", "approve", "give_up"])
    builder.add_edge("approve", END)
    builder.add_edge("give_up", END)
    return builder.compile()
