from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, TypedDict

import pytest
from langgraph.channels import UntrackedValue
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, RetryPolicy, Send, interrupt

from kit.examples.chat_model import ScriptedChatModel
from kit.view.picture.result_line import describe_result
from tests.diagnosis.agents.apps import Seen, agent, asks, chain, radar, speaks, weather


def failing(times):
    left = iter(range(times))

    def reply(messages):
        for _ in left:
            raise ConnectionError("429")
        return "Done."

    return ScriptedChatModel(reply)


def test_an_error_that_becomes_a_tool_message():
    seen = Seen(
        agent(
            speaks(asks("radar"), asks("radar", city="Lima")),
            ToolNode([radar], handle_tool_errors=True),
        )
    )
    assert seen.live == ["error_caught.tool at tools"]
    assert "radar(city='Oslo') in 'tools' raised ConnectionError: no signal. The" in seen.message
    assert seen.stored == ["error_caught.result at tools"]


def test_a_call_to_a_tool_that_does_not_exist():
    assert Seen(agent(speaks(asks("wether")), [weather])).live == ["error_caught.result at tools"]


@pytest.mark.parametrize("kind", ["model", "graph"])
def test_an_error_that_a_node_catches_is_reported_once(kind):
    def ask(state):
        failing(1).invoke("Hello")

    def guarded(state):
        with suppress(ConnectionError):
            (ask if kind == "model" else chain(ask=ask).compile().invoke)(state)

    assert Seen(chain(guarded=guarded)).live == [f"error_caught.{kind} at guarded"]


def test_an_error_that_stops_the_run_was_not_caught():
    seen = Seen(chain(desk=agent(speaks(asks("radar")), [radar]).compile()))
    assert (seen.run.outcome, seen.live) == ("failed", [])


def test_a_retry_that_succeeds_is_no_notice():
    model = failing(1).with_retry(wait_exponential_jitter=False)
    assert Seen(chain(ask=lambda _: {"messages": [model.invoke("Hello")]})).live == []

    model = failing(1)
    builder = chain(first=lambda _: None).add_edge("first", "ask").set_finish_point("ask")
    quick = RetryPolicy(initial_interval=0, jitter=False)
    builder.add_node("ask", lambda _: {"messages": [model.invoke("Hello")]}, retry_policy=quick)
    seen = Seen(builder)
    assert (seen.run.outcome, seen.live) == ("finished", [])


class Client:
    """A checkpointer cannot store this."""


@dataclass
class Session:
    client: Client


class Desk(TypedDict, total=False):
    value: Any
    untracked: Annotated[Any, UntrackedValue]


def test_a_value_that_the_checkpointer_refuses():
    opens = chain(Desk, open=lambda _: {"value": [1, Session(Client())]}, use=lambda state: state)
    seen = Seen(chain(Desk, wait=lambda _: None, desk=opens.compile()), {})
    assert seen.live == ["not_serialisable.write at desk/open"]
    assert seen.message.startswith(
        "In step 2.1, 'open' wrote a value of the class Client to 'value'"
    )


@pytest.mark.parametrize(
    ("place", "ask"), [("connect", lambda _: interrupt("Pay?")), ("desk/connect", lambda _: None)]
)
def test_the_result_line_names_the_node_whose_value_was_refused(place, ask):
    desk = chain(Desk, connect=lambda _: {"value": Client()}, ask=ask)
    seen = Seen(chain(Desk, desk=desk.compile()) if "/" in place else desk, {})
    assert seen.live == [f"not_serialisable.write at {place}"]
    assert describe_result(seen.run).detail.startswith(
        f"The checkpointer refused a value from {place!r}. TypeError"
    )


@pytest.mark.parametrize(
    ("node", "id"),
    [
        (lambda _: Command(goto=Send("b", {"value": Client()})), "send at a"),
        (lambda _: interrupt(Client()), "question at a"),
    ],
)
def test_other_ways_to_give_the_checkpointer_such_a_value(node, id):
    assert f"not_serialisable.{id}" in Seen(chain(Desk, a=node, b=lambda _: None), {}).live


def test_another_type_error_is_not_blamed_on_the_checkpointer():
    seen = Seen(chain(Desk, keep=lambda _: {"untracked": Client()}, add=lambda _: 1 + ""), {})
    assert (seen.run.outcome, seen.live) == ("failed", [])
