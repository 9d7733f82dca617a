import operator
from typing import Annotated, TypedDict

from kit import END, START, Send, StateGraph


class Reading(TypedDict):
    documents: list[str]
    summaries: Annotated[list[str], operator.add]
    digest: str


def hand_out(state):
    return [Send("read", {"text": text}) for text in state["documents"]] or "combine"


def combine(state):
    if not state["documents"]:
        return {"digest": "Nothing to read."}
    return {"digest": "\n".join(state["summaries"])}


def build(summarise):
    def read(document):
        return {"summaries": [summarise(document["text"])]}

    builder = StateGraph(Reading)
    builder.add_node(read)
    builder.add_node(combine)
    builder.add_conditional_edges(START, hand_out, ["read", "combine"])
    builder.add_edge("read", "combine")
    builder.add_edge("combine", END)
    return builder.compile()
