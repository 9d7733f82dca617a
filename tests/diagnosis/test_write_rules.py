import threading
from dataclasses import dataclass, field
from typing import Annotated, TypedDict

import pytest
from pydantic import BaseModel

from kit import END, Send, add_messages, interrupt
from kit.engine.tracing import watched
from tests.diagnosis.graphs import codes, count, found, until, wire


def alone(action, given=None, **options):
    return wire("START>a a>END", a=action, **options).run(given or {})


def test_unknown_key():
    assert found(alone(lambda state: {"cuont": 1})) == [
        (
            "unknown_key",
            "a",
            "'a' wrote 'cuont', which is not a key of State, so the write was ignored. Did you "
            "mean 'count'? If you need a new key, add it to the state.",
        )
    ]
    assert found(alone(count)) == []


def test_a_key_set_in_place():
    def lost(state):
        state["count"] = 1

    def returned(state):
        state["count"] = 1
        return state

    assert found(alone(lost)) == [
        (
            "state_mutated",
            "a",
            "'a' changed 'count' in place and did not return the change. Such a change is lost, "
            "or it reaches the state without appearing in any update. Return the change instead: "
            "{'count': ...}.",
        )
    ]
    assert found(alone(returned)) == []
    assert codes(watched(wire("START>a a>END", a=lost)).run({})) == ["state_mutated"]


def test_a_router_that_writes():
    def router(state):
        state["count"] = 1
        return END

    ((code, _, message),) = found(wire("START>a", routers=[("a", router)]).run({}))
    assert code == "state_mutated"
    assert message.startswith("The router after 'a' changed 'count' in place.")
    assert message.endswith("Make the change in a node, and return it from there.")


class Model(BaseModel):
    items: list[int] = []


@dataclass
class Data:
    items: list[int] = field(default_factory=list)


@pytest.mark.parametrize("schema", [Model, Data])
def test_appending_to_a_state_object(schema):
    run = alone(lambda state: state.items.append(2), {"items": [1]}, schema=schema)
    assert codes(run) == ["state_mutated"]
    assert codes(alone(lambda state: {"items": [*state.items, 2]}, schema=schema)) == []


def test_a_change_deep_inside_a_value():
    def pay(state):
        state["order"]["paid"] = True

    run = wire("START>pay pay>b b>END", pay=pay).run({"order": {"paid": False}})
    assert found(run) == [
        (
            "state_mutated",
            "pay",
            "'pay' changed something inside 'order' in place, so the change does not appear in "
            "any update. Make a copy of the value, change the copy, and return it: {'order': "
            "...}.",
        )
    ]


def test_the_node_beside_the_guilty_one_is_not_blamed():
    looking, appended = threading.Event(), threading.Event()

    def guilty(state):
        looking.wait(5)
        state["log"].append(1)
        appended.set()

    def bystander(state):
        looking.set()
        appended.wait(5)

    run = wire("START>a,b a>END b>END", a=bystander, b=guilty).run({})
    assert [(code, node) for code, node, _ in found(run)] == [("state_mutated", "b")]


def test_values_that_cannot_be_compared_are_not_taken_for_changes():
    odd = {"lock": threading.Lock(), "nan": float("nan"), "set": {1}}
    odd["itself"] = odd
    assert found(alone(lambda state: {"order": odd})) == []


def test_a_write_beside_a_pause_is_not_taken_for_a_change():
    graph = wire("START>a,b a>END b>END", a=lambda state: interrupt("?"), b=count)
    assert found(graph.run({"count": 1})) == []


def test_write_conflict():
    edges = "START>a,b a>END b>END"
    assert found(wire(edges, a=count, b=count).run({})) == [
        (
            "write_conflict",
            "a",
            "'a' and 'b' wrote 'count' in the same step, and this key has no reducer to combine "
            "the values. Let each one write a different key, or give the key a reducer: "
            "Annotated[int, operator.add].",
        )
    ]
    assert found(wire(edges, a=lambda s: {"log": [1]}, b=lambda s: {"log": [1]}).run({})) == []


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        ([1], "Annotated[list, operator.add]."),
        ({"a": 1}, "Annotated[dict, operator.or_]."),
        ("done", "Annotated[str, lambda old, new: ...]."),
        (True, "Annotated[bool, lambda old, new: ...]."),
    ],
)
def test_the_reducer_that_is_advised_fits_the_value(value, advice):
    def write(state):
        return {"count": value}

    run = wire("START>a,b a>END b>END", a=write, b=write).run({})
    [(_, _, message)] = found(run)
    assert message.endswith(advice)
    assert str(run.error).endswith(advice)


def test_a_conflict_between_workers():
    sends = ("a", lambda state: [Send("w", {})] * 3)
    ((_, _, message),) = found(wire("START>a w>END", w=count, routers=[sends]).run({}))
    assert message.startswith("3 'w' workers wrote 'count' in the same step")


@pytest.mark.parametrize(
    "action",
    [lambda s: s, lambda s: {**s, "count": 1}, lambda s: {"log": [*s["log"], "new"]}],
)
def test_a_node_that_returns_the_old_items(action):
    assert found(alone(action, {"log": ["old"]})) == [
        (
            "duplicated_items",
            "a",
            "'a' returned what was already in 'log', so the reducer added it a second time. "
            "Return only what is new.",
        )
    ]
    assert found(alone(action)) == []


@pytest.mark.parametrize("items", [["tick"], ["tick", "tick"]])
def test_writing_the_same_item_in_each_round_is_correct(items):
    graph = wire(
        "START>a",
        a=lambda state: {**count(state), "log": list(items)},
        routers=[("a", until(3, "a"))],
    )
    assert found(graph.run({})) == []


def test_a_subgraph_that_writes_back_the_old_items():
    inner = wire("START>x x>END", x=lambda state: {"log": ["new"]})
    assert found(alone(inner, {"log": ["old"]})) == [
        (
            "duplicated_items",
            "a",
            "The subgraph 'a' returned all of 'log', including the old items, so the reducer "
            "added those items a second time. Give the subgraph a separate key, or call it from a "
            "node that returns only the new items.",
        )
    ]
    assert found(alone(inner)) == []


def test_a_subgraph_that_is_sent_a_payload_duplicates_nothing():
    inner = wire("START>x x>END", x=lambda state: {"log": ["new"]})
    graph = wire("START>a w>END", w=inner, routers=[("a", lambda s: Send("w", {"log": ["own"]}))])
    assert found(graph.run({"log": ["old"]})) == []


def test_reducers_that_know_their_own_items_duplicate_nothing():
    class Chat(TypedDict):
        messages: Annotated[list, add_messages]
        tags: Annotated[set, lambda old, new: old | new]

    given = {"messages": [{"role": "user", "content": "hi"}], "tags": {"a"}}
    run = alone(lambda state: state, given, schema=Chat)
    assert run.state == given
    assert found(run) == []
