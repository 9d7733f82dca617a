"""`resume` and `fork` of a LangGraph run."""

from dataclasses import dataclass

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command, Send, interrupt

from kit import observe, read_thread
from kit.runners.langgraph.runner import LangGraphRunner
from kit.runners.runner import Settings
from tests.runners.apps import (
    THREAD,
    Log,
    approval,
    chain,
    codes,
    counter,
    edges,
    logs,
    says,
    weather_agent,
)


def saved(builder, **options):
    return builder.compile(checkpointer=InMemorySaver(), **options)


def test_a_resumed_run_is_one_run():
    paused = observe(saved(approval()), {"n": 5})
    assert (paused.outcome, paused.question, paused.pending) == ("paused", "Pay 5?", ("ask",))
    run = paused.resume("yes")
    assert (run.outcome, run.trace) == ("finished", ["prepare", "ask", "pay"])
    assert run.steps[1].tasks[0].resumed_with == ("yes",)
    assert list(run.replay())[-1] == run.state == {"n": 5, "log": ["prepare", "yes", "pay"]}
    assert (paused.trace, codes(run)) == (["prepare", "ask"], [])


@pytest.mark.parametrize("answer", [False, None, {}, {"a": 1}, [1]])
def test_a_pause_on_a_private_thread_can_be_answered_again_with_any_value(answer):
    paused = observe(saved(approval()), {"n": 5})
    assert paused.resume("yes").state["log"][1] == "yes"
    assert paused.resume(answer).state["log"][1] == answer


def test_a_users_thread_is_answered_once():
    app = saved(approval())
    paused = observe(app, {"n": 5}, THREAD)
    assert paused.resume("yes").state == app.get_state(THREAD).values
    with pytest.raises(ValueError, match="has gone on since this pause"):
        paused.resume("no")


def test_a_resume_command_as_input_continues_the_threads_last_turn():
    app = saved(approval())
    app.invoke({"n": 5}, THREAD)
    assert observe(app, Command(resume="yes"), THREAD).trace == ["prepare", "ask", "pay"]


def test_two_questions_of_one_node():
    app = saved(chain(ask=lambda state: {"log": [interrupt("first"), interrupt("second")]}))
    for config in (None, THREAD):
        second = observe(app, {}, config).resume(1)
        assert second.question == "second"
        assert second.resume(2).state == {"log": [1, 2]}


def test_a_second_answer_to_one_question_does_not_answer_the_nodes_next_one():
    app = saved(chain(ask=lambda state: {"log": [interrupt("Read?"), interrupt("Delete?")]}))
    first = observe(app, {}, THREAD)
    first.resume("yes")
    with pytest.raises(ValueError, match="has gone on since this pause"):
        first.resume("yes")
    assert [each.value for each in app.get_state(THREAD).interrupts] == ["Delete?"]


def test_parallel_pauses_are_answered_one_by_one_and_finished_work_is_kept():
    calls = []
    builder = StateGraph(Log).add_node("ask", lambda item: {"log": [interrupt(item)]})
    builder.add_node("once", lambda state: calls.append(1) or {"log": ["once"]})
    builder.add_conditional_edges(START, lambda state: ["once", Send("ask", 1), Send("ask", 2)])
    first = observe(saved(builder), {})
    second = first.resume("a")
    run = second.resume("b")
    assert (first.question, second.question, calls) == (1, 2, [1])
    assert (run.trace, run.state) == (["once", "ask", "ask"], {"log": ["once", "a", "b"]})


def test_a_pause_inside_a_subgraph():
    inner = approval().compile()
    app = saved(chain(inner=inner, after=logs("after")))
    paused = observe(app, {"n": 1})
    run = paused.resume("yes")
    assert (paused.question, run.trace) == ("Pay 1?", ["inner", "after"])
    assert run.steps[0].tasks[0].inner.trace == ["prepare", "ask", "pay"]
    assert (run.state["log"], codes(run)) == (["prepare", "yes", "pay", "after"], [])


@pytest.mark.parametrize("where", [{"interrupt_before": ["b"]}, {"interrupt_after": ["a"]}])
def test_a_static_interrupt_is_a_pause_with_no_question(where):
    paused = observe(saved(chain(a=logs("a"), b=logs("b")), **where), {})
    assert (paused.outcome, paused.trace, paused.pending) == ("paused", ["a"], ("b",))
    assert paused.resume(None).trace == ["a", "b"]
    with pytest.raises(ValueError, match=r"To go on, call run.resume\(None\)"):
        paused.resume("yes")


def test_a_static_interrupt_inside_a_subgraph():
    inner = chain(a=logs("a"), b=logs("b")).compile(interrupt_before=["b"])
    paused = observe(saved(chain(inner=inner)), {})
    assert paused.outcome == "paused"
    assert paused.resume(None).steps[0].tasks[0].inner.trace == ["a", "b"]


def test_a_graph_with_no_checkpointer_says_how_to_resume():
    paused = observe(approval().compile(), {"n": 5})
    with pytest.raises(ValueError, match=r"Compile the graph with checkpointer=InMemorySaver\(\)"):
        paused.resume("yes")


@pytest.mark.parametrize("config", [None, THREAD])
def test_a_fork_asks_the_router_again_and_sets_a_key_that_has_a_reducer(config):
    run = observe(saved(counter(3)), {"n": 0}, config)
    ended = run.fork(1, {"n": 7, "log": ["set"]})
    assert (ended.outcome, ended.state) == ("finished", {"n": 7, "log": ["set"]})
    assert edges(ended) == [(START, "count"), ("count", END)]
    longer = run.fork(3, {"n": 1})
    assert longer.state == {"n": 3, "log": [0, 1, 2, 1, 2]}
    assert longer.fork(4, {"n": 2}).state == longer.state
    assert run.state == {"n": 3, "log": [0, 1, 2]}


def test_a_fork_of_the_input():
    run = observe(saved(counter(3)), {"n": 0})
    assert run.fork(0, {"n": 2}).state == {"n": 3, "log": [2]}
    with pytest.raises(ValueError, match="The state has no key 'm'"):
        run.fork(1, {"m": 2})


def test_a_fork_that_changes_nothing_ends_the_same_way():
    run = observe(weather_agent(checkpointer=InMemorySaver()), says("Oslo"))
    for step in range(len(run.history)):
        fork = run.fork(step, {})
        assert (fork.trace, edges(fork)) == (run.trace, edges(run))
        assert [each.content for each in fork.state["messages"]] == [
            each.content for each in run.state["messages"]
        ]


def test_a_saved_turn_can_be_resumed():
    app = saved(approval())
    app.invoke({"n": 5}, THREAD)
    (paused,) = read_thread(app, THREAD)
    assert paused.resume("yes").state == {"n": 5, "log": ["prepare", "yes", "pay"]}


def test_a_conversation_goes_on_in_private():
    runner = LangGraphRunner(weather_agent(), Settings(will_continue=True))
    first = runner.run(says("Oslo"))
    for city in ("Lima", "Rome"):
        second = runner.run(says(city), after=first)
        asked = [each.content for each in second.state["messages"] if each.type == "human"]
        assert (asked, second.trace) == (["Oslo", city], first.trace)


@dataclass
class Limits:
    most: int


@pytest.mark.parametrize("context", [Limits(most=5), {"most": 5}])
def test_a_fork_gives_its_routers_the_store_and_the_context(context):
    def route(state, runtime, store):
        is_large = state["n"] > runtime.context.most
        return store.get(("teams",), "large").value["node"] if is_large else END

    store = InMemoryStore()
    store.put(("teams",), "large", {"node": "review"})
    builder = StateGraph(Log, Limits).add_node("read", logs("read")).add_edge(START, "read")
    builder.add_node("review", logs("review")).add_conditional_edges("read", route)
    run = observe(saved(builder, store=store), {"n": 1}, context=context)
    assert (run.trace, run.fork(1, {"n": 9}).trace) == (["read"], ["read", "review"])


def test_an_old_checkpoint_runs_again_as_it_does_under_invoke():
    for step in range(-1, 4):
        ours, theirs = saved(counter(3)), saved(counter(3))
        configs = []
        for app in (ours, theirs):
            app.invoke({"n": 0}, THREAD)
            configs += [
                each.config for each in app.get_state_history(THREAD, filter={"step": step})
            ]
        run = observe(ours, None, configs[0])
        assert (run.outcome, run.trace) == ("finished", ["count"] * 3)
        assert run.state == theirs.invoke(None, configs[1]) == ours.get_state(THREAD).values
        assert len(list(ours.get_state_history(THREAD))) == len([*theirs.get_state_history(THREAD)])
        assert run.fork(2, {"n": 9}).state == {"n": 9, "log": [0, 1]}


def test_a_pause_that_time_travel_reaches_again_can_be_answered():
    app = saved(approval())
    observe(app, {"n": 5}, THREAD).resume("yes")
    (then,) = app.get_state_history(THREAD, filter={"step": 1})
    run = observe(app, None, then.config).resume("no")
    assert run.trace == ["prepare", "ask", "pay"]
    assert run.state["log"] == app.get_state(THREAD).values["log"] == ["prepare", "no", "pay"]


@pytest.mark.parametrize("input", [None, Command(resume="yes")], ids=["none", "answer"])
@pytest.mark.parametrize("step", [1, 2])
def test_the_config_that_an_edit_in_a_subgraph_returns(step, input):
    def paused_and_edited():
        inner = chain(a=logs("a"), b=logs("b"), ask=lambda state: {"n": interrupt(state["n"])})
        app = saved(chain(inner=inner.compile(), after=logs("after")))
        app.invoke({"n": 1}, THREAD)
        newest = app.get_state(THREAD, subgraphs=True).tasks[0].state.config
        place = {"thread_id": "1", "checkpoint_ns": newest["configurable"]["checkpoint_ns"]}
        (then,) = app.get_state_history({"configurable": place}, filter={"step": step})
        return app, app.update_state(then.config, {"n": 2})

    (ours, config), (theirs, same_config) = paused_and_edited(), paused_and_edited()
    run, result = observe(ours, input, config), theirs.invoke(input, same_config)
    if asked := result.get("__interrupt__"):
        assert run.question == asked[0].value
        run, result = run.resume("yes"), theirs.invoke(Command(resume="yes"), THREAD)
    assert run.state == result == ours.get_state(THREAD).values
    assert run.trace == ["inner", "after"]
    assert run.steps[0].tasks[0].inner.trace == ["a", "b", "ask"]
