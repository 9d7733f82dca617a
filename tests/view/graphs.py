"""Small graphs that between them use every sign of a picture."""

import operator
import time
from typing import Annotated, Literal, TypedDict

from kit import END, START, Command, Send, StateGraph, interrupt

HOSTILE = ["审批", "end", "<b>x</b>", 'say "hi"', "back\\slash\\N", "a &amp; b", "<img src=x>"]
HOSTILE += ["a_b_c", "__bold__"]


class Count(TypedDict):
    goal: int
    count: int
    status: str


class Notes(TypedDict):
    topics: list[str]
    notes: Annotated[list[str], operator.add]


def nothing(state):
    return None


def chain(names, schema=Count, action=nothing):
    builder = StateGraph(schema)
    for before, name in zip([START, *names], names, strict=False):
        builder.add_node(name, action).add_edge(before, name)
    return builder.add_edge(names[-1], END).compile()


def loop():
    def work(state):
        if state["goal"] == 7:
            raise ValueError("seven is <b>unlucky</b>")
        return {"count": state.get("count", 0) + 1}

    def enough(state):
        if state["count"] >= state["goal"]:
            return "done"
        return "again"

    builder = StateGraph(Count).add_node(work).add_node("check", nothing)
    builder.add_edge(START, "work").add_edge("work", "check")
    builder.add_conditional_edges("check", enough, {"again": "work", "done": END})
    return builder.compile()


def undeclared():
    builder = StateGraph(Count).add_node("low", nothing).add_node("high", nothing)
    builder.add_node("pick", nothing).add_edge(START, "pick")
    builder.add_conditional_edges("pick", lambda state: "high" if state["goal"] > 5 else "low")
    return builder.add_edge("low", END).add_edge("high", END).compile()


def pausing():
    def ask(state):
        return {"status": f"got {interrupt('Refund the order?')!r}"}

    return chain(["ask"], action=ask)


def sleeper(name, seconds):
    def node(state):
        time.sleep(seconds)
        return {"notes": [name]}

    return node


def fan_out(seconds=0.0):
    builder = StateGraph(Notes).add_node("plan", nothing).add_edge(START, "plan")
    for name, share in (("papers", 1), ("news", 0.5)):
        builder.add_node(name, sleeper(name, seconds * share)).add_edge("plan", name)
    builder.add_node("write", sleeper("write", seconds / 3)).add_edge(["papers", "news"], "write")
    return builder.add_edge("write", END).compile()


def everything():
    """Send, a subgraph, a Command, a barrier and a deferred node."""

    def plan(state) -> Command[Literal["split", "audit"]]:
        return Command(goto="split" if state["topics"] else "audit")

    def spread(state):
        return [Send("read", topic) for topic in state["topics"]]

    builder = StateGraph(Notes).add_node(plan).add_node("split", nothing)
    builder.add_node("read", lambda topic: {"notes": [f"a note about {topic}"]})
    builder.add_node("polish", chain(["spell", "trim"], Count)).add_node("join", nothing)
    builder.add_node("audit", nothing, defer=True)
    builder.add_edge(START, "plan").add_conditional_edges("split", spread, ["read"])
    builder.add_edge("split", "polish").add_edge(["read", "polish"], "join")
    return builder.add_edge("join", "audit").add_edge("audit", END).compile()


def twice_through_a_subgraph():
    """The subgraph goes to `first` in its first run. Then the goal picks `low` or `high`."""

    def by_round(state):
        if not state.get("count"):
            return "first"
        return "high" if state["goal"] > 5 else "low"

    inner = StateGraph(Count).add_conditional_edges(START, by_round, ["first", "low", "high"])
    for name in ("first", "low", "high"):
        inner.add_node(name, lambda state: {"count": state.get("count", 0) + 1})
        inner.add_edge(name, END)
    builder = StateGraph(Count).add_node("sub", inner.compile()).add_edge(START, "sub")
    builder.add_conditional_edges("sub", lambda s: "sub" if s["count"] < 2 else END, ["sub", END])
    return builder.compile()


def pausing_twice():
    def ask(state):
        return {"status": f"{interrupt('First?')!r} and {interrupt('Second?')!r}"}

    return chain(["ask"], action=ask)


def self_loop(before=None):
    builder = StateGraph(Count).add_node("a", lambda state: {"count": state.get("count", 0) + 1})
    builder.add_conditional_edges("a", lambda s: "a" if s["count"] < s["goal"] else END, ["a", END])
    if before:
        builder.add_node(before, nothing).add_edge(START, before)
    return builder.add_edge(before or START, "a").compile()
