"""The findings on reducers, and the correct graphs that look like them, on both engines."""

import operator
import uuid
from dataclasses import dataclass, field
from typing import Annotated, NotRequired, Optional, TypedDict

import pytest
from langgraph.types import Command
from pydantic import AfterValidator, BaseModel, Field

from kit import END, diagnose, observe
from tests.diagnosis.graphs import found, wire

Adding = Annotated[list, operator.add]


def state_with(hint):
    return TypedDict("State", {"value": hint, "other": int}, total=False)


def chain(on, schema, node):
    return wire("START>a a>b b>END", schema=schema, on=on, a=node, b=node)


@pytest.mark.parametrize(
    ("hint", "expected"),
    [
        (Optional[Adding], ["reducer_ignored.nested"]),  # noqa: UP045
        (Adding | None, ["reducer_ignored.nested"]),
        (NotRequired[Adding | None], ["reducer_ignored.nested"]),
        (list[Annotated[str, operator.add]], ["reducer_ignored.nested"]),
        (Annotated[list, operator.add, "a comment"], ["reducer_ignored.not_last"]),
        (Annotated[list, operator.add, Field(description="x")], ["reducer_ignored.not_last"]),
        (Annotated[list, "a comment", operator.add], []),
        (Annotated[list | None, lambda old, new: (old or []) + new], []),
        (NotRequired[Adding], []),
        (Annotated[list, "a comment"] | None, []),
        (Annotated[list, AfterValidator(sorted), "a comment"], []),
    ],
)
def test_a_reducer_is_reported_only_where_it_has_no_effect(on, hint, expected):
    graph = chain(on, state_with(hint), lambda state: {"value": ["x"]})
    assert [finding.id for finding in diagnose(graph)] == expected
    if expected:
        assert graph.invoke({"other": 1})["value"] == ["x"]


class Model(BaseModel):
    other: int = 1
    value: Adding = ["water"]


class ModelWithFactory(BaseModel):
    other: int = 1
    value: Adding = Field(default_factory=lambda: ["water"])


@dataclass
class Dataclass:
    other: int = 1
    value: Adding = field(default_factory=lambda: ["water"])


class Typed(TypedDict):
    other: int
    value: Adding = ["water"]


@pytest.mark.parametrize("schema", [Model, ModelWithFactory, Dataclass, Typed])
def test_a_default_beside_a_reducer_is_reported(on, schema):
    graph = chain(on, schema, lambda state: {"value": ["tea"]})
    assert graph.invoke({"other": 2})["value"] == ["tea", "tea"]
    assert [message for *_, message in found(graph)] == [
        "The default ['water'] of 'value' is never used, because a key with a reducer starts "
        "empty. Remove the default, and pass that value in the input."
    ]


def test_a_default_that_is_used_or_empty_is_fine(on, ids):
    class State(BaseModel):
        plain: list = ["water"]
        empty: Adding = []
        made: Adding = Field(default_factory=list)
        zero: Annotated[int, operator.add] = 0

    assert ids(chain(on, State, lambda state: None), {"zero": 0}) == []


def through_a_variable(state):
    total = state["value"]
    total += 1
    return {"value": total}


def through_an_update(state):
    update = {}
    update["value"] = 1 + state.get("value", 0)
    return update


def reaches_ten(state):
    return {"value": 10 - state["value"]}


def doubles_a_wait(state):
    return {"value": state["value"] * 2}


def logs_the_next_total(state):
    print({"value": state["value"] + 1})
    return {"value": 1}


def logs_and_adds(state):
    entry = {"value": state["value"] + 1}
    return {"value": 1, "other": len(entry)}


def keeps_only_the_amount(state):
    amount = state["value"] + 5
    amount = min(amount, 1)
    return {"value": amount}


TOTALS = [
    lambda state: {"value": state["value"] + 1},
    lambda state: dict(value=(state.get("value") or 0) - 3),  # noqa: C408
    lambda state: Command(update={"value": state["value"] + 1}) if state else None,
    through_a_variable,
    through_an_update,
]
AMOUNTS = [
    lambda state: {"value": 1},
    lambda state: {"value": state["other"] + 1},
    lambda state: {"value": 1, "other": state["value"] + 1},
    reaches_ten,
    doubles_a_wait,
    logs_the_next_total,
    logs_and_adds,
    keeps_only_the_amount,
]


@pytest.mark.parametrize("node", TOTALS + AMOUNTS)
def test_a_total_written_to_an_adding_key_is_reported(on, ids, node):
    graph = chain(on, state_with(Annotated[int, operator.add]), node)
    expected = ["added_twice at a", "added_twice at b"] if node in TOTALS else []
    assert ids(graph, {"value": 5, "other": 5}) == expected


@pytest.mark.parametrize("reducer", [lambda old, new: max(old, new), lambda old, new: new])
def test_a_total_is_right_for_a_reducer_that_does_not_add(on, ids, reducer):
    assert ids(chain(on, state_with(Annotated[int, reducer]), TOTALS[0]), {"value": 5}) == []


def test_a_text_that_is_added_twice_shows_both_values(on):
    def greet(state):
        return {"value": f"{state['value']}!"}

    graph = wire("START>a a>END", schema=state_with(Annotated[str, operator.add]), on=on, a=greet)
    assert "'Hi' became 'HiHi!'" in diagnose(observe(graph, {"value": "Hi"}))[0].message


@pytest.mark.parametrize(
    ("node", "is_fault"),
    [
        (lambda state: state, True),
        (lambda state: {"value": [*state["value"], "new"]}, True),
        (lambda state: {"value": ["new"]}, False),
        (lambda state: {"value": ["old"]}, False),
    ],
)
def test_a_node_that_returns_the_old_items_is_reported(on, ids, node, is_fault):
    graph = wire("START>a a>END", schema=state_with(Adding), on=on, a=node)
    assert ids(graph, {"value": ["old"]}) == ["duplicated_items.node at a"] * is_fault


@pytest.mark.parametrize(
    ("outer", "inner", "old", "new", "is_fault"),
    [
        (Adding, Adding, ["old"], ["new"], True),
        (Adding, Adding, [], ["new"], False),
        (Adding, list, ["old"], ["new"], False),  # It replaces the list, so only "new" comes back.
        (Annotated[int, operator.add], Annotated[int, operator.add], 5, 1, True),
        (Annotated[int, operator.add], int, 5, 1, False),
        (Annotated[str, operator.add], Annotated[str, operator.add], "old", "new", True),
        (Annotated[str, operator.add], str, "old", "new", False),
        (Annotated[dict, operator.or_], Annotated[dict, operator.or_], {1: 1}, {2: 2}, False),
    ],
)
def test_a_subgraph_that_returns_the_old_items_is_reported(
    on, ids, outer, inner, old, new, is_fault
):
    subgraph = wire("START>x x>END", schema=state_with(inner), on=on, x=lambda s: {"value": new})
    graph = wire("START>a a>END", schema=state_with(outer), on=on, a=subgraph)
    assert ids(graph, {"value": old}) == ["duplicated_items.subgraph at a"] * is_fault


@pytest.mark.parametrize("case", ["node", "subgraph"])
@pytest.mark.parametrize("old", [{"role": "user", "content": "Hi"}, ("user", "Hi")])
def test_for_repeated_messages_the_advice_is_add_messages_and_it_works(on, ids, case, old):
    def reply(state):
        return {"value": [*state["value"], {"role": "assistant", "content": "Hello"}]}

    def graph(reducer):
        schema = state_with(Annotated[list, reducer])
        subgraph = wire("START>x x>END", schema=schema, on=on)
        return wire("START>a a>END", schema=schema, on=on, a=reply if case == "node" else subgraph)

    assert ids(graph(operator.add), {"value": [old]}) == [f"duplicated_items.{case}_messages at a"]
    [finding] = diagnose(observe(graph(operator.add), {"value": [old]}))
    assert "the reducer add_messages" in finding.message
    assert ids(graph(on.add_messages), {"value": [old]}) == []


@pytest.mark.parametrize("keeps_history", [True, False])
def test_an_agent_as_a_subgraph_is_fine_with_add_messages(on, ids, keeps_history):
    chat = state_with(Annotated[list, on.add_messages])
    inner = chat if keeps_history else state_with(list)
    agent = wire("START>x x>END", schema=inner, on=on, x=lambda s: {"value": [("ai", "Hello")]})
    graph = wire("START>a a>b b>END", schema=chat, on=on, a=agent, b=agent)
    assert ids(graph, {"value": [("user", "Hi")]}) == []


def test_a_reducer_that_makes_ids_is_fine(on, ids):
    hint = Annotated[list, lambda old, new: old + [(uuid.uuid4().hex, row) for row in new]]
    assert ids(chain(on, state_with(hint), lambda state: {"value": ["x"]}), {"value": []}) == []


def test_a_reducer_that_works_in_place_is_blamed_and_not_the_node(on, ids):
    def extend(old, new):
        old.extend(new)
        return old

    schema, write = state_with(Annotated[list, extend]), lambda state: {"value": ["x"]}
    assert ids(chain(on, schema, write), {"value": []}) == []
    graph = wire("START>a", schema=schema, on=on, a=write, routers=[("a", lambda state: END)])
    assert ids(graph, {"value": []}) == ["state_mutated.reducer at a"]


def test_a_node_that_never_reads_the_key_did_not_return_its_old_items(ids):
    def pick(state):
        return {"log": [f"picked {item}" for item in state["order"]]}

    input = {"order": {"mug": 1, "plate": 1}, "log": ["picked mug"]}
    assert ids(wire("START>pick pick>END", pick=pick), input) == []
