# The manager approves one letter, and the customers get another. Fix it.
#
# - `write(topic)` asks a model for a letter. Each call costs money, and gives another text.
# - The run pauses with the letter's text as its question.
# - After exactly "yes", `send(text)` sends that text once, and the status is "sent".
# - After exactly "again", one new letter is written, and the run asks about that one.
# - After any other answer, nothing is sent, and the status is "dropped".
#
# Several threads can wait at once, and the program may restart during a pause. A thread that has
# finished can start again with a new topic. The checks call `build` with their own functions.
# You may add nodes, tasks and keys of the state.
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import interrupt


class Letter(TypedDict, total=False):
    topic: str
    status: str


def build(write, send, checkpointer):
    def review(state):
        answer = "again"
        while answer == "again":
            text = write(state["topic"])
            answer = interrupt(text)
        if answer != "yes":
            return {"status": "dropped"}
        send(text)
        return {"status": "sent"}

    builder = StateGraph(Letter).add_node(review)
    builder.add_edge(START, "review").add_edge("review", END)
    return builder.compile(checkpointer=checkpointer)
