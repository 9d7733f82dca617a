# An earlier node writes the letter to the state, and the loop is in the graph.
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt


class Letter(TypedDict, total=False):
    topic: str
    status: str
    text: str


def build(write, send, checkpointer):
    def review(state):
        answer = interrupt(state["text"])
        if answer == "again":
            return Command(goto="draft")
        if answer == "yes":
            send(state["text"])
        return Command(goto=END, update={"status": "sent" if answer == "yes" else "dropped"})

    builder = StateGraph(Letter).add_node(review, destinations=("draft", END))
    builder.add_node("draft", lambda state: {"text": write(state["topic"])})
    builder.add_edge(START, "draft").add_edge("draft", "review")
    return builder.compile(checkpointer=checkpointer)
