"""Findings on pauses, coroutines and ways out, on the kit and on LangGraph."""

import asyncio
from contextlib import suppress
from typing import TypedDict

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from kit import END, diagnose, observe, read_thread
from kit.diagnosis.reasons import why_not
from tests.conformance.engines import ENGINES
from tests.diagnosis.graphs import count, until, wire

pytestmark = pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")


async def fetch():
    return END


def test_a_node_that_catches_its_pause_is_reported(on, ids):
    def ask(state):
        try:
            return {"count": on.interrupt("How many?")}
        except Exception:
            return {"count": 0}

    async def ask_later(state):
        return ask(state)

    for node in (ask, ask_later):
        assert ids(wire("START>a a>END", on=on, a=node)) == ["interrupt_swallowed at a"]
    outer = wire("START>b b>END", on=on, b=wire("START>a a>END", on=on, a=ask))
    assert ids(outer) == ["interrupt_swallowed at b/a"]


def test_a_router_that_catches_its_pause_is_reported(on):
    def route(state):
        with suppress(Exception):
            on.interrupt("Which way?")
        return END

    [finding] = diagnose(observe(wire("START>a", on=on, routers=[("a", route)]), {}))
    assert finding.message.startswith("The router after 'a' called interrupt() and then caught")


def test_a_pause_that_gets_through_a_try_block_is_fine(on, ids):
    def narrow(state):
        with suppress(ValueError):
            on.interrupt("Sure?")

    def raises_again(state):
        try:
            on.interrupt("Sure?")
        except Exception:
            raise

    for node in (narrow, raises_again):
        assert ids(wire("START>a a>END", on=on, a=node)) == []
        saver = None if on is ENGINES["kit"] else InMemorySaver()
        config = {"configurable": {"thread_id": "1"}} if saver else None
        resumed = observe(wire("START>a a>END", on=on, a=node, saver=saver), {}, config).resume(1)
        assert (resumed.outcome, diagnose(resumed)) == ("finished", [])


@pytest.mark.parametrize(
    "write",
    [
        lambda: {"count": fetch()},
        lambda: {"log": [fetch(), fetch()]},
        lambda: {"log": [fetch(), *range(40)]},
        lambda: {"order": {"page": fetch()}},
    ],
)
def test_a_coroutine_in_the_state_is_reported_where_it_was_made(on, ids, write):
    passes_on = lambda state: {"count": state.get("count")}  # noqa: E731
    graph = wire("START>a a>b b>END", on=on, a=lambda state: write(), b=passes_on)
    assert ids(graph) == ["not_awaited.write at a"]


@pytest.mark.parametrize("path_map", [None, [END]])
def test_a_coroutine_as_a_route_is_reported(on, ids, path_map):
    async def route(state):
        return fetch()

    for router in (route, lambda state: [fetch()]):
        graph = wire("START>a", on=on, routers=[("a", router, path_map)])
        assert ids(graph) == ["not_awaited.route at a"]


def test_a_coroutine_that_is_awaited_is_fine(on, ids):
    async def node(state):
        return {"log": [await fetch(), *await asyncio.gather(fetch())]}

    async def route(state):
        return await fetch()

    assert ids(wire("START>a", on=on, a=node, routers=[("a", route)])) == []


@pytest.mark.parametrize(
    ("goto", "answer", "is_fault"),
    [("b", "c", True), (END, "c", True), ("b", "b", False), ("b", END, False), ((), "c", False)],
)
def test_a_goto_beside_a_router_is_reported_if_they_disagree(on, ids, goto, answer, is_fault):
    graph = wire(
        "START>a b>END c>END",
        on=on,
        a=lambda state: on.Command(goto=goto, update={"count": 1}),
        routers=[("a", lambda state: answer, ["b", "c", END])],
    )
    assert ids(graph) == ["two_ways_out.goto_and_router at a"] * is_fault


def test_a_private_key_is_fine(on, ids):
    class Private(TypedDict):
        secret: int

    def read(state: Private):
        return {"count": state["secret"]}

    assert ids(wire("START>a a>b b>END", on=on, a=lambda state: {"secret": 1}, b=read)) == []


def test_a_run_that_reached_the_limit_says_so(on, ids):
    graph = wire("START>a", on=on, a=count, routers=[("a", until(99, "a"))])
    assert ids(graph, max_steps=4) == ["step_limit.same_choice at a"]


def stopped_thread(edges, **options):
    graph = wire(edges, on=ENGINES["langgraph"], saver=InMemorySaver(), **options)
    config = {"configurable": {"thread_id": "1"}}
    observe(graph, {"count": 0}, config, max_steps=3)
    return read_thread(graph, config)[0]


def test_a_saved_thread_does_not_claim_that_the_limit_stopped_it():
    [finding] = diagnose(stopped_thread("START>a", a=count, routers=[("a", until(99, "a"))]))
    assert str(finding).startswith(
        "stopped_in_loop at a: The run stopped after step 3, inside the loop a → a. The record "
        "does not say what stopped it."
    )
    run = stopped_thread("START>a a>b b>c c>d d>END")
    assert diagnose(run) == []
    assert why_not(run, "d").sentence == "d did not run: the run stopped before it could get there."
