# Two nodes are enough, if the second one also keeps the best draft and returns a Command.
from typing import Literal, TypedDict

from kit import END, START, Command, StateGraph


class State(TypedDict):
    draft: str
    score: int
    best_draft: str
    best_score: int


def build(writer, critic):
    def judge(state) -> Command[Literal["write", "__end__"]]:
        score = critic(state)["score"]
        if score <= state["best_score"]:
            return Command(goto=END, update={"score": score})
        best = {"best_draft": state["draft"], "best_score": score}
        return Command(goto="write", update={"score": score, **best})

    builder = StateGraph(State)
    builder.add_node("write", writer)
    builder.add_node(judge)
    builder.add_edge(START, "write")
    builder.add_edge("write", "judge")
    return builder.compile()
