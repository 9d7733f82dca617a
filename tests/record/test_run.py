"""What a Run holds, and that it stays true."""

import operator
import threading
from dataclasses import FrozenInstanceError, dataclass, field
from typing import Annotated

import pytest
from pydantic import BaseModel

from kit import END, START, Command, Send
from kit.record.notes import (
    CacheHit,
    ChangedArgument,
    DroppedKey,
    ReturnedUnchanged,
    UnknownDestination,
)
from kit.record.wiring import Edge
from kit.rules.running import add_note
from tests.engine.graphs import compiled, fails, routed, wired


def notes_of(run):
    tasks = [task for step in run.history for task in step.tasks]
    return [(task.node, each) for task in tasks for each in task.notes]


def test_steps_hold_who_ran_what_they_wrote_and_when():
    first, second = compiled("START a b END", "a c").run({}).steps
    assert second.updates == [("b", {"log": ["b"]}), ("c", {"log": ["c"]})]
    assert first.edges == [Edge("a", "b"), Edge("a", "c")]
    assert 0 <= first.began <= first.ended <= second.began <= second.ended


def test_only_the_edges_taken_are_recorded():
    run = routed(lambda state: "yes", {"yes": "b", "no": "c"}).run({})
    [decision] = run.steps[0].tasks[0].decisions
    assert decision.answers == ("yes",)
    assert run.steps[0].edges == [Edge("a", "b", "conditional", "yes")]


def test_two_routers_with_one_answer_keep_their_own_edges():
    def again(state):
        return "again" if len(state["log"]) < 5 else "stop"

    builder = wired("START a", "b").add_conditional_edges("a", again, {"again": "b", "stop": END})
    builder.add_conditional_edges("b", again, {"again": "a", "stop": END})
    assert builder.compile().run({}).trace == ["a", "b", "a", "b", "a"]


@pytest.mark.parametrize(("max_steps", "outcome"), [(2, "step_limit"), (3, "finished")])
def test_a_path_of_three_steps_needs_three(max_steps, outcome):
    run = compiled("START a b c").run({}, max_steps=max_steps)
    assert (run.outcome, len(run.steps), run.error) == (outcome, max_steps, None)


def test_the_default_limit_is_25():
    run = compiled("START a a").run({})
    assert (run.outcome, run.trace) == ("step_limit", ["a"] * 25)


def test_a_failed_run_keeps_its_steps_and_the_state_before_the_last():
    run = compiled("START a b", "a c", c=fails).run({})
    assert (run.outcome, run.trace, run.state) == ("failed", ["a", "b", "c"], {"log": ["a"]})
    assert run.error is run.steps[1].tasks[1].error
    assert run.steps[1].edges == []


def test_a_subgraph_keeps_its_inner_steps_on_the_same_clock():
    run = compiled("START a sub", sub=compiled("START i j")).run({})
    [task] = run.steps[1].tasks
    assert (run.trace, task.inner.trace) == (["a", "sub"], ["i", "j"])
    assert task.began <= task.inner.steps[0].began <= task.inner.steps[1].ended <= task.ended


@pytest.mark.parametrize(
    ("inner", "outcome"),
    [(compiled("START i i"), "step_limit"), (compiled("START i", i=fails), "failed")],
)
def test_what_stops_a_subgraph_stops_its_parent(inner, outcome):
    run = compiled("START sub after", sub=inner).run({})
    assert (run.outcome, run.trace) == (outcome, ["sub"])
    assert run.steps[0].tasks[0].inner.outcome == outcome


@dataclass
class Data:
    x: int
    log: Annotated[list, operator.add] = field(default_factory=list)
    tags: list = field(default_factory=lambda: ["new"])
    status: str = "open"


class Model(BaseModel):
    x: int
    log: Annotated[list, operator.add] = []
    tags: list = ["new"]
    status: str = "open"


@pytest.mark.parametrize("schema", [Data, Model])
def test_the_state_has_the_defaults_and_an_object_is_an_input_too(schema):
    graph = compiled("START a", state=schema)
    expected = {"x": 1, "log": ["a"], "tags": ["new"], "status": "open"}
    assert graph.run({"x": 1}).state == graph.run(schema(x=1)).state == expected


def test_replay_gives_the_state_after_each_step():
    states = compiled("START a b").run({"x": 1}).replay()
    assert [state["log"] for state in states] == [[], ["a"], ["a", "b"]]


def test_later_changes_do_not_alter_a_run():
    given, returned = {"x": {"deep": [1]}}, {"log": [["kept"]]}
    run = compiled("START a", a=lambda state: returned).run(given)

    given["x"]["deep"].append("later")
    returned["log"][0].append("later")
    run.state["x"]["deep"].append("later")
    run.steps[0].tasks[0].update["log"].append("later")
    list(run.replay())[-1]["log"][0].append("later")
    run.trace.clear()
    run.steps.clear()
    with pytest.raises(FrozenInstanceError):
        run.outcome = "failed"

    assert run.state == list(run.replay())[-1] == {"log": [["kept"]], "x": {"deep": [1]}}
    assert run.trace == ["a"]


def test_a_later_node_does_not_alter_what_an_earlier_one_wrote():
    run = compiled("START a b", a=lambda s: {"x": [1]}, b=lambda s: s["x"].append(2)).run({})
    assert run.steps[0].updates == [("a", {"x": [1]})]
    assert run.state["x"] == [1, 2]


def test_a_worker_does_not_alter_its_recorded_payload():
    run = routed(lambda state: Send("b", [1]), b=lambda job: job.append(2)).run({})
    assert run.steps[1].tasks[0].send == Send("b", [1])


def test_a_lock_passes_through_and_a_cycle_survives():
    lock, ring = threading.Lock(), []
    ring += [ring, lock]
    run = compiled("START a", a=lambda state: {"log": [state["x"]]}).run({"x": ring})
    [copy] = run.state["log"]
    assert copy is not ring
    assert copy[0] is copy
    assert copy[1] is lock


def test_notes_on_dropped_keys_and_unknown_destinations():
    run = routed(lambda state: ["typo", Send("lost", 1)], a=lambda state: {"y": 1}).run({})
    assert notes_of(run) == [
        ("a", DroppedKey("y")),
        ("a", UnknownDestination("typo", router="<lambda>")),
        ("a", UnknownDestination("lost", router="<lambda>")),
    ]


def test_an_unknown_destination_is_noted_each_time():
    builder = wired("START a a").add_conditional_edges("a", lambda state: "typo")
    run = builder.compile().run({}, max_steps=2)
    assert notes_of(run) == [("a", UnknownDestination("typo", router="<lambda>"))] * 2


@pytest.mark.parametrize("schema", [Data, Model])
def test_notes_on_changes_in_place(schema):
    def careless(state):
        state.status = "closed"
        state.tags.append("more")

    run = compiled("START a", state=schema, a=careless).run({"x": 1})
    assert notes_of(run) == [("a", ChangedArgument("tags")), ("a", ChangedArgument("status"))]


def test_a_note_says_whether_the_node_or_its_router_made_it():
    def router(state):
        state["x"] = 1
        return END

    task = routed(router, a=lambda state: add_note(CacheHit())).run({}).steps[0].tasks[0]
    assert task.noted(CacheHit)[0].router is None
    assert task.noted(ChangedArgument)[0].router == "router"


@pytest.mark.parametrize(
    "node", [lambda state: state, lambda state: {**state}, lambda state: Command(update=state)]
)
def test_a_node_that_hands_a_reducer_its_own_list_is_noted(node):
    assert notes_of(compiled("START a", a=node).run({"log": [1]})) == [
        ("a", ReturnedUnchanged("log"))
    ]


def test_a_worker_that_returns_its_own_payload_is_no_echo():
    builder = wired(a=lambda job: job)
    builder.add_conditional_edges(START, lambda state: Send("a", {"log": ["new"]}))
    assert notes_of(builder.compile().run({"log": ["old"]})) == []


def test_reprs():
    graph = routed(lambda state: ["b", Send("c", 1), Send("c", 2)])
    assert repr(graph) == "<Graph of a, b, c>"
    assert repr(graph.run({})) == "<Run finished: a → b + c ×2>"
    long = repr(compiled("START a a").run({}, max_steps=100))
    assert long == f"<Run step_limit: {'a → ' * 26}(71 more steps){' → a' * 3}>"
