# A third node makes the decision, and chooses the next node with a Command.
from typing import Literal, TypedDict

from kit import END, START, Command, StateGraph


class State(TypedDict):
    topic: str
    draft: str
    feedback: str
    round: int


def decide(state) -> Command[Literal["write", "__end__"]]:
    try_again = state["feedback"] != "pass" and state["round"] < 3
    return Command(goto="write" if try_again else END)


def build(writer, critic):
    builder = StateGraph(State)
    builder.add_node("write", writer)
    builder.add_node("review", critic)
    builder.add_node(decide)
    builder.add_edge(START, "write")
    builder.add_edge("write", "review")
    builder.add_edge("review", "decide")
    return builder.compile()
