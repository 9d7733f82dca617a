"""A Run is plain data: it pickles, and reading it calls none of the graph's functions."""

import operator
import pickle
import threading
import uuid
from collections import Counter
from typing import Annotated, TypedDict

import pytest
from pydantic import BaseModel

from kit import END, Command, Send, diagnose, draw
from kit.diagnosis.reasons import reasons, why_not
from kit.diagram.outline import outline_of
from kit.engine.tracing import watched
from kit.record.failure import RecordedError
from kit.record.steps import InPlaceChange
from kit.view.page.steps import scrubber_steps
from kit.view.page.value_table import ValueTable
from kit.view.picture.highlights import node_ids
from kit.view.picture.nested_steps import flatten_steps
from tests.engine.graphs import asks, compiled, fails, routed, wired


def scrubbed(run, key):
    """The text that the scrubber shows for a key at each step, or None if it is not known."""
    shown, texts, table = {}, [], ValueTable()
    for step in scrubber_steps(list(flatten_steps(run)), node_ids(outline_of(run.wiring)), table):
        shown |= {name: value for name, value, _ in step["state"]}
        rows = shown[key]["rows"] if shown[key] else ()
        texts.append(" ".join(table.items[row[1]] for row in rows if row[1] is not None) or None)
    return texts


def looping(node, rounds, key, **options):
    def again(state):
        return "a" if len(state[key]) < rounds else END

    return wired("START a", a=node, **options).add_conditional_edges("a", again).compile()


@pytest.mark.parametrize(
    "graph",
    [
        routed(lambda state: ["b", Send("c", 1), "typo"]),
        compiled("START a sub", sub=compiled("START i", i=lambda state: Command(goto=END))),
        compiled("START a b", b=asks("Go on?")),
        compiled("START a b", b=fails),
        compiled("START a a"),
        wired("START a", "b c").add_edge(["a", "b"], "c").compile(),
        looping(lambda state: {"log": list(range(20))}, 100, "log"),
    ],
    ids=["routed", "subgraph", "paused", "failed", "step limit", "barrier", "long list"],
)
def test_a_run_pickles(graph):
    run = watched(graph).run({"x": 1})
    copy = pickle.loads(pickle.dumps(run))
    for name in ["outcome", "trace", "state", "question", "failure", "pending", "waiting"]:
        assert getattr(copy, name) == getattr(run, name)
    assert list(copy.replay()) == list(run.replay())
    assert [each.message for each in diagnose(copy)] == [each.message for each in diagnose(run)]


def test_an_exception_that_cannot_be_pickled_leaves_its_type_and_message():
    def node(state):
        error = ValueError("no luck")
        error.lock = threading.Lock()
        raise error

    error = pickle.loads(pickle.dumps(compiled("START a", a=node).run({}))).error
    assert (type(error), str(error)) == (RecordedError, "ValueError: no luck")


def test_a_pickled_run_says_why_it_cannot_be_resumed():
    copy = pickle.loads(pickle.dumps(compiled("START a", a=asks("?")).run({})))
    with pytest.raises(ValueError, match="it is only a record"):
        copy.resume("yes")


def test_reading_a_run_calls_no_reducer_router_or_node():
    calls = Counter()

    def reducer(old, new):
        calls["reducer"] += 1
        return old + new

    def node(state):
        calls["node"] += 1
        return {"log": [1], "stray": 1}

    def router(state):
        calls["router"] += 1
        return "a" if len(state["log"]) < 3 else "typo"

    class State(TypedDict):
        log: Annotated[list, reducer]

    builder = wired("START a", "b", state=State, a=node).add_conditional_edges("a", router)
    run = watched(builder.compile()).run({"log": []})
    assert calls.keys() == {"reducer", "node", "router"}
    calls.clear()

    assert diagnose(run)
    assert reasons(run, 3)
    assert why_not(run, "b")
    assert draw(run).svg
    assert list(run.replay())[-1] == {"log": [1, 1, 1]}
    assert scrubbed(run, "log") == ["[]", "[1]", "[1, 1]", "[1, 1, 1]"]
    assert not calls


def test_a_private_key_is_no_finding_and_is_in_no_result():
    class Private(TypedDict):
        secret: str

    def read(state: Private):
        return {"x": state["secret"]}

    run = compiled("START a b END", a=lambda state: {"secret": "s"}, b=read).run({})
    assert diagnose(run) == []
    assert run.state == {"log": [], "x": "s"}


def test_the_ids_that_a_reducer_makes_are_the_same_everywhere():
    class State(TypedDict):
        rows: Annotated[list, lambda old, new: old + [uuid.uuid4().hex[:8] for _ in new]]

    builder = wired("START a", "b END", state=State, a=lambda s: {"rows": [1]}, b=lambda s: None)
    run = builder.add_conditional_edges("a", lambda state: "b", ["b"]).compile().run({})
    rows = run.state["rows"]
    assert len(rows) == 1
    assert diagnose(run) == []
    assert [state["rows"] for state in run.replay()] == [[], rows, rows]
    assert scrubbed(run, "rows") == ["[]", repr(rows), repr(rows)]
    assert run.fork(1, {}).state == run.fork(2, {}).state == run.state


class Extended(TypedDict):
    log: Annotated[list, operator.iadd]


@pytest.mark.parametrize("size", [1, 40])
def test_replay_is_true_when_the_reducer_works_in_place(size):
    nodes = dict.fromkeys("abc", lambda state: {"log": [0] * size})
    run = compiled("START a b c END", state=Extended, **nodes).run({})
    assert [len(state["log"]) for state in run.replay()] == [0, size, 2 * size, 3 * size]


def test_a_reducer_that_works_in_place_does_not_get_the_node_blamed():
    builder = wired("START a", state=Extended).add_conditional_edges("a", lambda s: END, [END])
    [finding] = diagnose(builder.compile().run({}))
    assert "iadd" in finding.message


def test_the_state_is_true_when_a_node_appends_in_place():
    run = looping(lambda state: state["x"].append(len(state["x"])), 3, "x").run({"x": []})
    assert scrubbed(run, "x") == ["[]", "[0]", "[0, 1]", "[0, 1, 2]"]
    for step in range(4):
        assert run.unknown_after(step) == []
        fork = run.fork(step, {})
        assert (fork.state, fork.trace) == (run.state, run.trace)


def test_a_change_deep_in_a_long_value_makes_the_steps_before_it_was_found_unknown():
    def change(state):
        state["x"][0]["seen"] = True

    run = compiled("START a b c END", b=change).run({"x": [{} for _ in range(200)]})
    assert run.history[-1].in_place == (InPlaceChange("x", since=1),)
    assert [run.unknown_after(step) for step in range(4)] == [[], ["x"], ["x"], []]
    assert scrubbed(run, "x")[1:3] == [None] * 2
    assert list(run.replay())[-1]["x"] == run.state["x"]
    with pytest.raises(ValueError, match="'x' after step 1 is not known"):
        run.fork(1, {})
    assert run.fork(1, {"x": [{}]}).state["x"] == [{"seen": True}]


def test_a_change_deep_in_a_short_value_is_found_in_its_step():
    run = compiled("START a b c", b=lambda s: s["x"][0].update(seen=True)).run({"x": [{}] * 32})
    assert [step.in_place for step in run.steps] == [(), (InPlaceChange("x", since=2),), ()]


def test_the_scrubber_shows_pydantic_values_after_validation():
    class Order(BaseModel):
        amount: int

    run = compiled("START a", state=Order, a=lambda state: {"amount": "7"}).run({"amount": "5"})
    assert scrubbed(run, "amount") == ["5", "7"]
