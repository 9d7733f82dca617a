"""Small graphs, written in a line or two."""

import operator
from typing import Annotated, TypedDict

from kit import END, START, StateGraph, diagnose


class State(TypedDict, total=False):
    count: int
    order: dict
    log: Annotated[list, operator.add]


def wire(edges, *, routers=(), schema=State, defer=(), on=None, saver=None, **actions):
    """`wire("START>a a>b,c b+c>END")`. A node that is not given does nothing."""
    ends = {"START": START, "END": END}
    pairs = [edge.split(">") for edge in edges.split()]
    named = [name for pair in pairs for side in pair for name in side.replace("+", ",").split(",")]
    builder = (on.StateGraph if on else StateGraph)(schema)
    for name in dict.fromkeys([*named, *actions]):
        if name not in ends:
            builder.add_node(name, actions.get(name, lambda state: None), defer=name in defer)
    for source, targets in pairs:
        for target in targets.split(","):
            sources = source.split("+") if "+" in source else ends.get(source, source)
            builder.add_edge(sources, ends.get(target, target))
    for router in routers:
        builder.add_conditional_edges(*router)
    return builder.compile(checkpointer=saver) if saver else builder.compile()


def found(subject):
    return [(finding.code, finding.node, finding.message) for finding in diagnose(subject)]


def codes(subject):
    return [finding.code for finding in diagnose(subject)]


def count(state):
    return {"count": state.get("count", 0) + 1}


def until(rounds, again):
    return lambda state: again if state["count"] < rounds else END
