"""Graphs that a node or a tool runs itself."""

from contextlib import suppress

import pytest
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command, RetryPolicy, interrupt

from kit import observe
from kit.examples.chat_model import ScriptedChatModel
from kit.record.calls import nested_calls
from kit.record.notes import Handoff, SwallowedHandoff
from tests.runners.apps import THREAD, weather
from tests.runners.test_calls import ASK, agent_with, one_node

MODEL = ScriptedChatModel(lambda messages: "Hello.")


def greet(state):
    return {"messages": [MODEL.invoke(state["messages"])]}


def line(*nodes):
    builder = StateGraph(MessagesState).add_sequence(nodes)
    return builder.add_edge(START, nodes[0].__name__).compile(name="helper")


def ask(state):
    return {"messages": [interrupt("Which town?")]}


def callers_of(helper):
    async def awaiting(state):
        return await helper.ainvoke(state)

    async def reading(state):
        return [each async for each in helper.astream(state, stream_mode="values")][-1]

    return {
        "invoke": lambda state: helper.invoke(state),
        "stream": lambda state: [*helper.stream(state, stream_mode="values")][-1],
        "batch": lambda state: helper.with_config(tags=["x"]).batch([state])[0],
        "ainvoke": awaiting,
        "astream": reading,
    }


@pytest.mark.parametrize("way", callers_of(None))
def test_a_called_graph_has_its_own_run(way):
    run = observe(one_node(callers_of(line(greet))[way]), ASK)
    [call] = run.steps[0].tasks[0].calls
    assert (call.kind, call.name, call.nodes) == ("graph", "helper", ("greet",))
    assert (call.ending, call.inner.outcome, call.inner.trace) == (
        "returned",
        "finished",
        ["greet"],
    )
    assert call.inner.state == run.state
    assert [(each.kind, each.node) for each in run.calls] == [("model", "greet")]


def test_a_call_between_two_chunks_is_the_callers_own():
    def read(state):
        for _ in line(greet).stream(state):
            tool(weather).invoke({"city": "Oslo"})
            break

    run = observe(one_node(read), ASK)
    assert [(each.kind, each.node) for each in run.calls] == [("model", "greet"), ("tool", "work")]
    assert run.steps[0].tasks[0].calls[0].ending == "cancelled"


def test_an_error_that_the_caller_swallowed_is_kept():
    def over_quota(messages):
        raise RuntimeError("HTTP 429")

    def delegate(state):
        with suppress(Exception):
            one_node(lambda state: ScriptedChatModel(over_quota).invoke("Hi")).invoke(state)

    run = observe(one_node(delegate), ASK)
    [graph], [model] = run.steps[0].tasks[0].calls, run.calls
    assert (run.outcome, graph.ending, graph.inner.outcome) == ("finished", "raised", "failed")
    assert str(graph.error) == str(model.error) == "HTTP 429"


@pytest.mark.parametrize("is_swallowed", [False, True])
def test_a_handoff_is_noted_where_it_starts_and_where_it_is_swallowed(is_swallowed):
    def leave(state):
        return Command(graph=Command.PARENT, goto="desk", update={"messages": ["Bye"]})

    def front(state):
        with suppress(Exception if is_swallowed else KeyError):
            return line(leave).invoke(state)

    builder = StateGraph(MessagesState).add_node(front, destinations=("desk",))
    builder.add_node("desk", greet).add_edge(START, "front").add_edge("desk", END)
    run = observe(builder.compile(), ASK)
    task = run.steps[0].tasks[0]
    [call] = task.calls
    assert (call.ending, call.error, call.output.goto) == ("handed_off", None, ("desk",))
    assert call.inner.steps[0].tasks[0].noted(Handoff) == [
        Handoff(("desk",), {"messages": ["Bye"]})
    ]
    assert bool(task.noted(SwallowedHandoff)) == is_swallowed == ("desk" not in run.trace)


def in_a_node(helper, **options):
    return one_node(lambda state: helper.invoke(state), **options)


def in_a_tool(helper, **options):
    @tool
    def consult(city: str) -> str:
        """Ask the helper."""
        return helper.invoke(ASK)["messages"][-1].text

    return agent_with(consult, **options)


@pytest.mark.parametrize("around", [one_node, in_a_node, in_a_tool])
def test_a_graph_that_goes_on_after_a_pause_has_each_call_once(around):
    run = observe(around(line(greet, ask), checkpointer=InMemorySaver()), ASK).resume("Ely")
    assert [call.node for call in run.calls].count("greet") == 1
    [task] = [task for task in run.tasks if task.earlier]
    inner = [task, *nested_calls(task.calls)][-1].inner
    assert (run.outcome, inner.outcome, inner.trace) == ("finished", "finished", ["greet", "ask"])
    assert [pause.taken_by.value for pause in run.pauses] == ["Which town?"]


@pytest.mark.parametrize("saver", [None, InMemorySaver()])
def test_a_retried_subgraph_has_the_calls_that_were_really_made(saver):
    made, errors = [], [ConnectionError("down")]

    def count(state):
        made.append(MODEL.invoke("Hi"))

    def flaky(state):
        if errors:
            raise errors.pop()

    retry = RetryPolicy(initial_interval=0, jitter=False)
    builder = StateGraph(MessagesState).add_node("work", line(count, flaky), retry_policy=retry)
    run = observe(builder.add_edge(START, "work").compile(checkpointer=saver), ASK, THREAD)
    task = run.steps[0].tasks[0]
    assert (task.inner.trace, len(task.attempts)) == (["count", "flaky"], 2)
    assert len(run.calls) == len(made)


def test_a_graph_that_paused_before_it_was_observed_goes_on():
    app = in_a_node(line(greet, ask), checkpointer=InMemorySaver())
    app.invoke(ASK, THREAD)
    run = observe(app, Command(resume="Ely"), THREAD)
    inner = run.steps[0].tasks[0].calls[0].inner
    assert (inner.trace[-1], inner.state) == ("ask", run.state)
