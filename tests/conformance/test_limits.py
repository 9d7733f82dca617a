"""Both engines stop at the same step, also after a resume and a fork."""

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from kit import END, START, observe
from tests.conformance.engines import ENGINES
from tests.engine.graphs import State

LIMITS = [{"config": {"recursion_limit": 2}}, {"max_steps": 2}]


def chain(on, length, *, asks=True):
    """A path of `length` nodes. The first one asks a question."""
    builder = on.StateGraph(State)
    names = [f"n{number}" for number in range(length)]
    for name in names:
        is_asking = asks and name == "n0"
        builder.add_node(name, lambda state, ask=is_asking: {"x": ask and on.interrupt("?")})
    for source, target in zip([START, *names], [*names, END], strict=True):
        builder.add_edge(source, target)
    return builder


def resumed(on, length, checkpointer, limit):
    return observe(chain(on, length).compile(checkpointer), {"x": 0}, **limit).resume("yes")


def forked(on, length, checkpointer, limit):
    graph = chain(on, length + 1, asks=False).compile(checkpointer)
    return observe(graph, {"x": 0}, **limit).fork(1, {"x": 1})


def fresh(on, length, checkpointer, limit):
    return observe(chain(on, length, asks=False).compile(checkpointer), {"x": 0}, **limit)


def resumed_in_a_subgraph(on, length, checkpointer, limit):
    builder = on.StateGraph(State).add_node("inner", chain(on, length).compile())
    graph = builder.add_edge(START, "inner").compile(checkpointer)
    return observe(graph, {"x": 0}, **limit).resume("yes").steps[0].tasks[0].inner


@pytest.mark.parametrize("limit", LIMITS, ids=str)
@pytest.mark.parametrize("way", [fresh, resumed, forked, resumed_in_a_subgraph])
def test_both_engines_stop_at_the_same_step(way, limit):
    outcomes = set()
    for length in range(1, 6):
        ours = way(ENGINES["kit"], length, None, limit)
        theirs = way(ENGINES["langgraph"], length, InMemorySaver(), limit)
        assert (ours.outcome, ours.trace) == (theirs.outcome, theirs.trace)
        outcomes.add(ours.outcome)
    assert outcomes == {"finished", "step_limit"}
