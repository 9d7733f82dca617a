"""Watching changes no result, and the reasons and the state that it shows stay true."""

from dataclasses import dataclass, field
from itertools import count
from typing import TypedDict
from uuid import uuid4

import jinja2
import pytest
import yaml
from langgraph import graph as langgraph
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command
from pydantic import BaseModel, Field, field_validator

import kit
from kit import observe, read_thread
from kit.diagnosis.reasons import reasons
from tests.runners.apps import THREAD, chain, says, weather_agent


class Order(TypedDict, total=False):
    paid: bool
    amount: int
    log: str


def routed(router, engine=langgraph, schema=Order):
    builder = engine.StateGraph(schema).add_conditional_edges(START, router, ["a", "b"])
    return builder.add_node("a", lambda state: None).add_node("b", lambda state: None).compile()


def is_plain(state):
    return type(state) is dict


@pytest.mark.parametrize("engine", [langgraph, kit], ids=["langgraph", "kit"])
@pytest.mark.parametrize(
    "test",
    [
        lambda state: yaml.safe_dump(state) == "log: ours\n",
        lambda state: jinja2.Template("{{ state.log }}").render(state=state) == "ours",
        lambda state: is_plain(state),
        lambda state: not hasattr(state, "__dict__"),
    ],
)
def test_a_router_cannot_tell_that_it_is_watched(engine, test):
    graph = routed(lambda state: "a" if test(state) else "b", engine)
    assert observe(graph, {"log": "ours"}).trace == ["a"]


def test_the_class_of_a_real_apps_state_is_left_alone():
    @dataclass
    class State:
        n: int = 0

    def decide(state):
        is_untouched = "__getattribute__" not in vars(State)
        return Command(goto="a" if is_untouched and state.n == 0 else END)

    builder = StateGraph(State).add_node(decide).add_node("a", lambda state: None)
    run = observe(builder.add_edge(START, "decide").compile(), {})
    assert [each.sentence for each in reasons(run, 1)] == ["decide went to a when n was 0."]


def by_rules(state):
    if not state.get("paid"):
        return "a"
    return "b" if state["amount"] > 100 else "a"


@pytest.mark.parametrize(
    ("order", "ending"),
    [
        ({"amount": 5}, "a when paid was not in the state."),
        ({"paid": False, "amount": 5}, "a when paid was False."),
        ({"paid": True, "amount": 200, "log": ""}, "b when paid was True and amount was 200."),
    ],
)
def test_a_reason_from_the_code_claims_no_cause(order, ending):
    (reason,) = reasons(observe(routed(by_rules), order), 0)
    assert reason.sentence == f"START went to {ending}"
    (reason,) = reasons(observe(routed(by_rules, kit), order), 0)
    assert reason.sentence == f"START went to {ending}".replace("when", "because")


def test_a_prebuilt_router_shows_the_messages():
    (reason,) = reasons(observe(weather_agent(), says("Oslo")), 1)
    assert reason.reads["messages"][-1].tool_calls[0]["name"] == "weather"


def test_factories_and_validators_are_called_as_often_as_under_invoke():
    def calls_in(run):
        ids, calls = count(), []

        class Ticket(BaseModel):
            id: int = Field(default_factory=lambda: next(ids))
            n: int = 0
            _check = field_validator("n")(lambda n: calls.append(n) or n)

        def node(state):
            return {"n": state.id}

        run(chain(Ticket, a=node, b=node).compile(), {"n": "7"})
        return calls, next(ids)

    assert calls_in(observe) == calls_in(lambda app, input: app.invoke(input))


@dataclass
class Data:
    id: str = field(default_factory=lambda: uuid4().hex)
    tags: list = field(default_factory=lambda: ["new"])
    n: int = 0


class Model(BaseModel):
    id: str = Field(default_factory=lambda: uuid4().hex)
    tags: list = Field(default_factory=lambda: ["new"])
    n: int = 0


@pytest.mark.parametrize("engine", [langgraph, kit], ids=["langgraph", "kit"])
@pytest.mark.parametrize("schema", [Data, Model])
def test_the_state_has_no_id_that_each_node_got_anew(engine, schema):
    builder = engine.StateGraph(schema).add_edge(START, "a").add_edge("a", "b")
    graph = builder.add_node("a", lambda state: None).add_node("b", lambda state: None).compile()
    run = observe(graph, {"n": 1})
    assert (run.state, run.defaults) == ({"tags": ["new"], "n": 1}, {"tags": ["new"]})
    assert observe(graph, {"id": "given"}).state["id"] == "given"


def test_the_state_has_the_keys_of_a_nodes_own_schema():
    class Scratch(TypedDict):
        heavy: bool

    def pack(state: Scratch):
        return None

    builder = chain(Order, weigh=lambda state: {"heavy": state["amount"] > 5}, pack=pack)
    app = builder.compile(checkpointer=InMemorySaver())
    run = observe(app, {"amount": 9}, THREAD)
    assert run.state == {"amount": 9, "heavy": True} == app.get_state(THREAD).values
    assert read_thread(app, THREAD)[0].state == run.fork(1, {}).state == run.state
