# Each worker writes its summary under its number, and a reducer merges the dicts.
import operator
from typing import Annotated, TypedDict

from kit import END, START, Command, Send, StateGraph


class Reading(TypedDict):
    documents: list[str]
    by_number: Annotated[dict[int, str], operator.or_]
    digest: str


def plan(state):
    if not state["documents"]:
        return Command(goto="combine")
    return Command(goto=[Send("read", numbered) for numbered in enumerate(state["documents"])])


def combine(state):
    lines = [summary for _, summary in sorted(state["by_number"].items())]
    return {"digest": "\n".join(lines or ["Nothing to read."])}


def build(summarise):
    def read(numbered):
        number, text = numbered
        return Command(goto="combine", update={"by_number": {number: summarise(text)}})

    builder = StateGraph(Reading)
    builder.add_node(plan, destinations=("read", "combine"))
    builder.add_node(read, destinations=("combine",))
    builder.add_node(combine)
    builder.add_edge(START, "plan")
    builder.add_edge("combine", END)
    return builder.compile()
