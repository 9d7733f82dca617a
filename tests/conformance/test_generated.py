"""Random graphs on both engines. For more of them, with the share that used each feature:

GRAPHS=10000 pytest tests/conformance/test_generated.py --hypothesis-show-statistics -p no:logging

Of those 10,000 runs, 63% have a parallel step, 46% a Send, 42% a router, 38% a command, 33% a
barrier, 31% a deferred node and 17% a subgraph.
"""

import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, event, given, settings
from hypothesis import strategies as st

import kit
from tests.conformance.engines import ENGINES
from tests.conformance.plans import build, plans

INPUT = {"log": ["input"]}
MODES = ["values", "updates"]


def drained(chunks):
    """What a stream yields, and the name of the error that ends it."""
    seen = []
    try:
        for chunk in chunks:
            seen.append(chunk)
    except Exception as error:
        return seen, type(error).__name__
    return seen, None


def streams_of_kit(graph, config):
    return [drained(graph.stream(INPUT, config, stream_mode=mode))[0] for mode in MODES]


def streams_of_langgraph(graph, config):
    """It can give both in one pass, and it is the slow one."""
    chunks, _ = drained(graph.stream(INPUT, config, stream_mode=MODES))
    return [[chunk for its_mode, chunk in chunks if its_mode == mode] for mode in MODES]


def observe(graph, config, streams):
    """The result, the error, the states in order, and the other chunks in order."""
    results, error = drained(graph.invoke(INPUT, config) for _ in range(1))
    values, updates = streams(graph, config)
    states = [each for each in values if "__interrupt__" not in each]
    pauses = [each for each in values if "__interrupt__" in each]
    return list(map(plain, results)), error, states, list(map(plain, updates + pauses))


def plain(chunk):
    """As text, without the random id that LangGraph gives a question."""
    if "__interrupt__" in chunk:
        chunk = chunk | {"__interrupt__": sorted(each.value for each in chunk["__interrupt__"])}
    return repr(chunk)


def errors_in(run):
    """Where several nodes of a step raise, LangGraph reports the one that was quickest."""
    names = set()
    for task in run.history[-1].tasks:
        names |= errors_in(task.inner) if task.inner else set()
        names |= {type(task.error).__name__} if task.error else set()
    return names


def features_used(run):
    tasks = [task for step in run.steps for task in step.tasks]
    kinds = {edge.kind for step in run.history for edge in step.edges}
    ran = [set(step.nodes) for step in run.steps]
    used = {
        "a node in two steps": sum(map(len, ran)) > len(set(run.trace)),
        "a parallel step": any(len(step.tasks) > 1 for step in run.steps),
        "a router": "conditional" in kinds,
        "a command": "command" in kinds,
        "a send": any(task.send for task in tasks),
        "a barrier": "barrier" in kinds,
        "a deferred node": any(run.wiring.nodes[task.node].defer for task in tasks),
        "a subgraph": any(task.inner for task in tasks),
    }
    return [feature for feature, is_used in used.items() if is_used]


@pytest.mark.slow
@settings(
    max_examples=int(os.environ.get("GRAPHS", 150)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
@given(plan=plans(), limit=st.sampled_from([8, 7, 6, 5, 4, 3, 2, 1]))
def test_both_engines_agree(plan, limit):
    ours, theirs = build(plan, kit), build(plan, ENGINES["langgraph"])
    config = {"recursion_limit": limit}
    result, error, states, updates = observe(ours, config, streams_of_kit)
    their_result, their_error, their_states, their_updates = observe(
        theirs, config, streams_of_langgraph
    )
    run = ours._start(INPUT, config).finish(None)
    event("ending", error or run.outcome)
    for feature in features_used(run):
        event(f"used {feature}")

    assert result == their_result
    assert states == their_states
    if raised := errors_in(run):
        assert {error, their_error} <= raised
        # How much of the failed step LangGraph has yielded by then depends on timing too.
        completed = sum(len(step.tasks) for step in run.steps if step.applied)
        updates, their_updates = updates[:completed], their_updates[:completed]
    else:
        assert error == their_error
    # Within a step LangGraph yields updates as they finish. Each entry tells what its node saw.
    assert Counter(updates) == Counter(their_updates)
