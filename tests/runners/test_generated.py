"""Random graphs give the same record from the kit, from live LangGraph and from its thread."""

import logging
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from langgraph.checkpoint.memory import InMemorySaver

import kit
from kit import END, diagnose, observe, read_thread
from kit.runners.langgraph.threads.read import read_turns
from tests.conformance.engines import ENGINES
from tests.conformance.plans import build, plans

pytestmark = pytest.mark.slow

INPUT = {"log": ["input"]}
THREAD = {"configurable": {"thread_id": "1"}}
ALWAYS_STORED = {"join_ran_twice", "barrier_never_opened", "duplicated_items"}

generated = settings(
    max_examples=int(os.environ.get("GRAPHS", 100)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)


@pytest.fixture(autouse=True, scope="module")
def without_langgraphs_warnings():
    logging.disable(logging.WARNING)
    yield
    logging.disable(logging.NOTSET)


def findings(subject):
    """On LangGraph, a dead end is only a notice."""
    found = diagnose(subject, notices=True)
    kept = [each for each in found if each.level == "finding" or each.code == "dead_end"]
    return sorted((each.code, each.node, each.within) for each in kept)


def steps(run, edge_as=tuple):
    """Each completed step: who ran, what they wrote and the edges taken, in subgraphs too."""
    return [
        [
            (
                task.node,
                task.update,
                {edge_as(edge) for edge in task.edges} - {None},
                task.inner and steps(task.inner, edge_as),
            )
            for task in step.tasks
        ]
        for step in run.history
        if step.applied
    ]


def as_stored(edge):
    """A thread does not store END, or whether a router or a goto chose a node."""
    return None if edge.target == END else (edge.source, edge.target, edge.kind == "send")


def has_failed(run):
    """LangGraph cancels the other tasks of a failing step, so their work depends on timing."""
    return not run.history[-1].applied and run.outcome != "paused"


@generated
@given(plan=plans(), limit=st.sampled_from([7, 5, 3]))
def test_live_langgraph_gives_the_record_that_the_kit_gives(plan, limit):
    ours, theirs = build(plan, kit), build(plan, ENGINES["langgraph"])
    assert findings(theirs) == findings(ours)
    expected, run = ours.run(INPUT, max_steps=limit), observe(theirs, INPUT, max_steps=limit)

    assert steps(run) == steps(expected)
    assert has_failed(run) == has_failed(expected)
    if not has_failed(run):
        assert (run.outcome, run.trace, run.state) == (
            expected.outcome,
            expected.trace,
            expected.state,
        )
        assert (run.question, run.pending) == (expected.question, expected.pending)
        assert list(run.replay()) == list(expected.replay())
        assert findings(run) == findings(expected)


@generated
@given(plan=plans())
def test_a_thread_gives_that_record_as_far_as_it_is_stored(plan):
    app = build(plan, ENGINES["langgraph"])
    app.checkpointer = InMemorySaver()
    live = observe(app, INPUT, THREAD, max_steps=6)
    (saved,) = read_thread(app, THREAD)

    assert steps(saved, as_stored) == steps(live, as_stored)
    assert has_failed(saved) == has_failed(live)
    ((without_app, _),) = read_turns(app.checkpointer, "1")
    assert {*findings(without_app)} <= {*findings(saved)}
    if not has_failed(live):
        assert (saved.outcome, saved.trace, saved.question) == (
            live.outcome,
            live.trace,
            live.question,
        )
        assert list(saved.replay()) == list(live.replay())
        stored = {each for each in findings(live) if each[0] in ALWAYS_STORED}
        # A thread does not store that it was the step limit which stopped a loop.
        in_loop = {each for each in findings(saved) if each[0] == "stopped_in_loop"}
        assert not in_loop or live.outcome == "step_limit"
        # Nor does it store a `goto` to END, which can show that a finding of the graph is wrong.
        assert stored <= set(findings(saved)) - in_loop <= {*findings(live), *findings(app)}


@generated
@given(plan=plans())
def test_watching_changes_no_result(plan):
    app = build(plan, ENGINES["langgraph"])
    run = observe(app, INPUT, {"recursion_limit": 7})
    try:
        result = app.invoke(INPUT, {"recursion_limit": 7})
    except Exception:
        assert run.outcome in ("failed", "step_limit")
        return
    assert (result.pop("__interrupt__", None) is not None) == (run.outcome == "paused")
    assert run.state == result
