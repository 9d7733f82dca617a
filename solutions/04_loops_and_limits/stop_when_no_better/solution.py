from typing import TypedDict

from kit import END, START, StateGraph


class State(TypedDict):
    draft: str
    score: int
    best_draft: str
    best_score: int


def after_critic(state):
    if state["score"] > state["best_score"]:
        return "keep"
    return END


def keep(state):
    return {"best_draft": state["draft"], "best_score": state["score"]}


def build(writer, critic):
    builder = StateGraph(State)
    builder.add_node("writer", writer)
    builder.add_node("critic", critic)
    builder.add_node("keep", keep)
    builder.add_edge(START, "writer")
    builder.add_edge("writer", "critic")
    builder.add_conditional_edges("critic", after_critic, ["keep", END])
    builder.add_edge("keep", "writer")
    return builder.compile()
