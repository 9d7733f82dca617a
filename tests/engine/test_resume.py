"""Resuming and forking."""

import asyncio

import pytest

from kit import END, START, Command, Send, interrupt
from tests.engine.graphs import asks, compiled, fails, routed, wired


def counted(calls, name):
    def node(state):
        calls.append(name)
        return {"log": [name]}

    return node


def test_resuming_twice_gives_two_independent_runs():
    def keeps(state):
        state["x"].append(interrupt({"options": ["yes", "no"]}))

    paused = compiled("START a b c", b=keeps).run({"x": []})
    paused.question["options"].clear()
    yes, no = paused.resume("yes"), paused.resume("no")
    assert (yes.state["x"], no.state["x"], paused.state["x"]) == (["yes"], ["no"], [])
    assert (yes.trace, paused.trace) == (["a", "b", "c"], ["a", "b"])
    assert (paused.outcome, paused.question) == ("paused", {"options": ["yes", "no"]})
    assert (yes.outcome, yes.question) == ("finished", None)


def test_a_node_that_asks_twice_gets_its_answers_in_order():
    graph = compiled("START a", a=lambda state: {"log": [interrupt(1), interrupt(2)]})
    halfway = graph.run({}).resume(None)
    assert halfway.question == 2
    done = halfway.resume(False)
    assert done.state["log"] == [None, False]
    assert done.steps[0].tasks[0].resumed_with == (None, False)


def test_a_loop_asks_afresh_in_each_round():
    graph = routed(lambda state: END if state["log"][-1] == "stop" else "a", a=asks("More?"))
    assert graph.run({}).resume("go").resume("go").resume("stop").trace == ["a"] * 3


def test_a_sibling_of_a_paused_node_runs_once_and_keeps_its_sends():
    calls = []
    builder = wired("START a", "START b", "c", a=counted(calls, "a"), b=asks("?"))
    paused = builder.add_conditional_edges("a", lambda state: Send("c", {})).compile().run({})
    assert paused.state["log"] == ["a"]
    assert paused.resume("yes").state["log"] == ["a", "yes", "c"]
    assert calls == ["a"]


def test_workers_are_answered_one_at_a_time_in_the_order_sent():
    def worker(doc):
        return {"log": [doc + interrupt(doc)]}

    graph = routed(lambda state: [Send("b", "z"), Send("b", "y")], b=worker)
    first = graph.run({})
    second = first.resume("1")
    assert (first.question, second.question) == ("z", "y")
    assert second.resume("2").state["log"] == ["a", "z1", "y2"]


def test_barriers_and_deferred_nodes_outlast_a_pause():
    builder = wired("START a late", "START b c", "join", c=asks("?"), defer="late")
    run = builder.add_edge(["a", "c"], "join").compile().run({}).resume("yes")
    assert run.trace == ["a", "b", "c", "join", "late"]


def test_a_pause_two_subgraphs_deep_resumes_there():
    calls = []
    inner = compiled("START i j k", i=counted(calls, "i"), j=asks("j?"), k=asks("k?"))
    graph = compiled("START middle", middle=compiled("START inner", inner=inner))
    second = graph.run({}).resume("J")
    assert second.question == "k?"
    assert second.resume("K").state["log"] == ["i", "J", "K"]
    assert calls == ["i"]


def test_a_subgraph_may_ask_several_things_at_once():
    graph = compiled("START sub", sub=compiled("START i", "START j", i=asks("i?"), j=asks("j?")))
    assert [each.value for each in graph.invoke({})["__interrupt__"]] == ["i?", "j?"]
    assert graph.run({}).resume("I").resume("J").state["log"] == ["I", "J"]


def test_the_router_after_a_subgraph_gets_its_own_answer():
    graph = routed(lambda state: interrupt("Where?"), a=compiled("START i", i=asks("i?")))
    second = graph.run({}).resume("I")
    assert second.question == "Where?"
    assert second.resume("c").state["log"] == ["I", "c"]


def test_the_router_after_start_can_pause():
    graph = wired("a").add_conditional_edges(START, lambda state: interrupt("Where?")).compile()
    assert graph.run({"log": [0]}).resume("a").state["log"] == [0, "a"]


def test_a_graph_that_a_node_awaits_can_pause_twice():
    inner = compiled("START i j", i=asks("i?"), j=asks("j?"))

    async def node(state):
        return await inner.ainvoke({})

    run = compiled("START a", a=node).run({}).resume("I").resume("J")
    assert run.state["log"] == ["I", "J"]
    assert asyncio.run(inner.ainvoke({}))["__interrupt__"][0].value == "i?"


def test_an_error_outweighs_a_pause():
    assert compiled("START a", "START b", a=asks("?"), b=fails).run({}).outcome == "failed"


def test_a_node_that_fails_on_resume_leaves_the_state_from_before():
    graph = compiled("START a b", b=lambda state: {"x": 1 / interrupt("?")})
    run = graph.run({}).resume(0)
    assert (run.outcome, run.state) == ("failed", {"log": ["a"]})


def test_a_resume_and_a_fork_get_max_steps_more():
    paused = compiled("START a b c c", b=asks("?")).run({}, max_steps=3)
    assert paused.resume("yes").trace == ["a", "b", "c", "c"]
    assert compiled("START a a").run({}, max_steps=3).fork(2, {}).trace == ["a"] * 5


def test_a_fork_asks_the_routers_again_but_not_the_nodes():
    calls = []
    run = routed(lambda state: state["x"], a=counted(calls, "a")).run({"x": "b"})
    fork = run.fork(1, {"x": "c"})
    assert (run.trace, fork.trace, calls) == (["a", "b"], ["a", "c"], ["a"])
    assert fork.steps[0].edits == {"x": "c"}
    assert fork.state == list(fork.replay())[-1] == {"log": ["a", "c"], "x": "c"}
    assert run.state == {"log": ["a", "b"], "x": "b"}


def test_a_fork_keeps_the_goto_of_a_command():
    graph = compiled("START a", "b", "c", a=lambda state: Command(goto=state["x"]))
    run = graph.run({"x": "b"})
    assert run.fork(1, {"x": "c"}).trace == ["a", "b"]
    assert run.fork(0, {"x": "c"}).trace == ["a", "c"]


def test_a_fork_of_a_fork_keeps_the_earlier_edits():
    changes = {"log": ["new"]}
    fork = compiled("START a b").run({}).fork(1, changes)
    changes["log"].append("later")
    for step in [1, 2]:
        assert fork.fork(step, {"x": 1}).state == {"log": ["new", "b"], "x": 1}


def test_a_fork_can_mend_a_failed_run():
    run = compiled("START a b", b=lambda state: {"x": 1 / state["x"]}).run({"x": 0})
    assert run.fork(1, {"x": 2}).state["x"] == 0.5


def test_a_fork_keeps_the_answer_of_a_resumed_node():
    fork = compiled("START a b", a=asks("?")).run({}).resume("yes").fork(1, {"x": 1})
    assert fork.state == {"log": ["yes", "b"], "x": 1}
    assert fork.steps[0].tasks[0].resumed_with == ("yes",)


def test_a_forks_edits_outlast_a_pause_in_its_router():
    graph = routed(lambda state: interrupt("Where?") if state["x"] else "b")
    run = graph.run({"x": 0}).fork(1, {"x": 1}).resume("c")
    assert run.state == {"log": ["a", "c"], "x": 1}


def test_the_clock_carries_on():
    steps = compiled("START a b c", b=asks("?")).run({}).resume("yes").fork(2, {}).steps
    times = [time for step in steps for time in (step.began, step.ended)]
    assert times == sorted(times)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (
            lambda run: run.resume("yes"),
            "Only a paused run can be resumed, and this one's outcome is 'failed'. "
            "To run on from an earlier step, use run.fork(step, changes).",
        ),
        (lambda run: run.fork(2, {}), "This run did not complete a step 2. Pick one from 0 to 1."),
        (
            lambda run: run.fork(-1, {}),
            "This run did not complete a step -1. Pick one from 0 to 1.",
        ),
        (
            lambda run: run.fork(1, {"logs": []}),
            "The input does not fit State. The state has no key 'logs'. Did you mean 'log'?",
        ),
    ],
)
def test_misuse(misuse, message):
    with pytest.raises(ValueError) as caught:
        misuse(compiled("START a b", b=fails).run({}))
    assert str(caught.value) == message
