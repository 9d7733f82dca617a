"""Watching a graph changes nothing that it does, and the reasons say what was really read."""

from dataclasses import dataclass
from typing import TypedDict

import pytest
from hypothesis import HealthCheck, given, settings
from pydantic import BaseModel

import kit
from kit import Command
from kit.diagnosis.reasons import reasons
from kit.engine.tracing import watched
from kit.record.notes import Reads
from tests.conformance.plans import build, plans
from tests.engine.graphs import compiled, routed


@dataclass
class Data:
    x: int = 0


class Model(BaseModel):
    x: int = 0


class Plain(TypedDict):
    x: int


@pytest.mark.parametrize("schema", [Data, Model, Plain])
@pytest.mark.parametrize(("x", "way"), [(0, "b"), (1, "c")])
def test_a_router_can_compare_the_whole_state(schema, x, way):
    def router(state):
        return "b" if state == schema(x=0) else "c"

    graph = routed(router, state=schema, **dict.fromkeys("abc", lambda state: None))
    assert watched(graph).run({"x": x}).trace == graph.run({"x": x}).trace == ["a", way]


def summary(run):
    """All that a run did, without its times and what was read."""
    tasks = [
        (task.node, task.update, task.edges, task.decisions, task.inner and summary(task.inner))
        for task in run.tasks
    ]
    notes = [note for task in run.tasks for note in task.notes if not isinstance(note, Reads)]
    return run.outcome, run.failure, run.question, list(run.replay()), tasks, notes


@pytest.mark.slow
@settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
@given(plan=plans())
def test_generated_graphs_run_the_same_when_watched(plan):
    graph = build(plan, kit)
    plain, seen = (each.run({"log": ["input"]}, max_steps=6) for each in [graph, watched(graph)])
    assert summary(seen) == summary(plain)


class Payment(TypedDict, total=False):
    amount: int
    error: str
    queue: list


@pytest.mark.parametrize(
    ("given", "sentence"),
    [
        ({"amount": 5, "error": "late"}, "a went to b because error was in the state."),
        ({"amount": 5}, "a went to c because error was not in the state."),
    ],
)
def test_the_reason_for_looking_for_a_key_names_that_key(given, sentence):
    nodes = dict.fromkeys("abc", lambda state: None)
    graph = routed(lambda state: "b" if "error" in state else "c", state=Payment, **nodes)
    [reason] = reasons(watched(graph).run(given), 1)
    assert reason.sentence == sentence


def test_the_reason_shows_a_queue_as_it_was_before_the_node_took_from_it():
    def take(state):
        return Command(goto="b" if state["queue"].pop() else "c")

    run = watched(compiled("START a", "b", "c", state=Payment, a=take)).run({"queue": [1]})
    [reason] = reasons(run, 1)
    assert reason.sentence == "a went to b because queue was [1]."
