from typing import TypedDict

from langgraph.func import task
from langgraph.graph import END, START, StateGraph
from langgraph.types import interrupt


class Letter(TypedDict, total=False):
    topic: str
    status: str


def build(write, send, checkpointer):
    @task
    def write_once(topic):
        return write(topic)

    def review(state):
        answer = "again"
        while answer == "again":
            text = write_once(state["topic"]).result()
            answer = interrupt(text)
        if answer != "yes":
            return {"status": "dropped"}
        send(text)
        return {"status": "sent"}

    builder = StateGraph(Letter).add_node(review)
    builder.add_edge(START, "review").add_edge("review", END)
    return builder.compile(checkpointer=checkpointer)
