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
