"""Small graphs in one line."""

import operator
from itertools import pairwise
from typing import Annotated, TypedDict

import kit


class State(TypedDict, total=False):
    log: Annotated[list, operator.add]
    x: object


def logs(name):
    return lambda state: {"log": [name]}


def asks(question):
    return lambda state: {"log": [kit.interrupt(question)]}


def fails(state):
    raise ZeroDivisionError("no luck")


def wired(*chains, on=kit, state=State, defer=None, **nodes):
    """A builder in which "START a b" is the edges START → a → b.

    A node that is not given as a keyword logs its own name.
    """
    ends = {"START": kit.START, "END": kit.END}
    builder = on.StateGraph(state)
    for name in dict.fromkeys([*" ".join(chains).split(), *nodes]):
        if name not in ends:
            builder.add_node(name, nodes.get(name, logs(name)), defer=name == defer)
    for chain in chains:
        for source, target in pairwise(chain.split()):
            builder.add_edge(ends.get(source, source), ends.get(target, target))
    return builder


def compiled(*chains, **options):
    return wired(*chains, **options).compile()


def routed(router, path_map=None, **options):
    """START → a, then the router, which has b and c to choose from."""
    builder = wired("START a", "b", "c", **options)
    return builder.add_conditional_edges("a", router, path_map).compile()
