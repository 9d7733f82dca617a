"""Attempts, pauses and the calls of the kit's own models, on both engines."""

from typing import Any, TypedDict

import pytest
from langgraph import types
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import task

from kit import END, START, observe
from kit.models import ModelError, Scripted
from kit.record.steps import Interrupt, Pause
from tests.conformance.engines import ENGINES
from tests.runners.apps import THREAD

MODEL = Scripted(lambda request: request.messages[-1].content.upper())


class Form(TypedDict, total=False):
    result: Any


@pytest.fixture(params=["kit", "langgraph"])
def engine(request):
    return ENGINES[request.param]


def builder_of(engine, node):
    builder = engine.StateGraph(Form).add_node("work", node)
    return builder.add_edge(START, "work").add_edge("work", END)


def run_of(engine, node):
    options = {"checkpointer": InMemorySaver()} if engine is ENGINES["langgraph"] else {}
    return observe(builder_of(engine, node).compile(**options), {})


def test_each_start_after_a_pause_is_an_attempt_with_its_calls(engine):
    def enrol(state):
        MODEL.invoke("hello")
        return {"result": [engine.interrupt("Name?"), engine.interrupt("Town?")]}

    paused = run_of(engine, enrol)
    run = paused.resume("Kim").resume("Ely")
    attempts = run.steps[0].tasks[0].attempts
    assert [(each.resumed_with, each.pause, len(each.calls)) for each in attempts] == [
        ((), Interrupt("Name?"), 1),
        (("Kim",), Interrupt("Town?"), 1),
        (("Kim", "Ely"), None, 1),
    ]
    assert run.pauses == (
        Pause(1, "work", "Name?", "Kim", Interrupt("Name?")),
        Pause(1, "work", "Town?", "Ely", Interrupt("Town?")),
    )
    assert len({id(call.input[0]) for call in run.calls}) == 1
    assert (len(paused.calls), paused.pauses) == (1, ())
    assert (run.started_at, run.id == paused.id) == (paused.started_at, False)
    assert (run.fork(0, {}).pauses, run.fork(1, {}).pauses) == ((), run.pauses)
    assert run.fork(1, {}).calls == run.calls


def test_the_question_that_took_an_answer_may_not_be_the_one_shown(engine):
    questions = iter(["Town?", "Name?"])
    run = run_of(engine, lambda state: {"result": engine.interrupt(next(questions))}).resume("Ely")
    assert run.pauses == (Pause(1, "work", "Town?", "Ely", Interrupt("Name?")),)


def test_no_question_takes_the_answer_if_the_node_does_not_ask_again(engine):
    asks = iter([True, False])
    run = run_of(engine, lambda state: {"result": next(asks) and engine.interrupt("Sure?")})
    assert run.resume("yes").pauses == (Pause(1, "work", "Sure?", "yes", None),)


def test_a_kit_model_records_what_it_was_offered_and_its_error(engine):
    def shelf(title: str) -> str:
        """Say where a book stands."""

    def node(state):
        MODEL.invoke([("system", "Be brief."), "hi"], tools=[shelf])
        Scripted([]).invoke("And now?")

    worked, failed = run_of(engine, node).calls
    assert [each.text for each in (*worked.input, worked.output)] == ["Be brief.", "hi", "HI"]
    assert [(each.name, each.description) for each in worked.tools] == [("shelf", shelf.__doc__)]
    assert (worked.node, worked.is_live, type(failed.error)) == ("work", False, ModelError)


def test_a_called_graph_of_the_kit_has_its_run(engine):
    helper = builder_of(ENGINES["kit"], lambda state: {"result": MODEL.invoke("hi").content})
    run = run_of(engine, lambda state: helper.compile().invoke(state))
    [call] = run.steps[0].tasks[0].calls
    assert (call.ending, call.inner.state) == ("returned", {"result": "HI"})
    assert run.calls == call.inner.calls != []


def test_a_question_inside_a_langgraph_task_takes_its_answer():
    ask = task(lambda: types.interrupt("Town?"))
    run = run_of(ENGINES["langgraph"], lambda state: {"result": ask().result()}).resume("Ely")
    assert run.pauses == (Pause(1, "work", "Town?", "Ely", Interrupt("Town?")),)


def test_new_input_on_a_thread_keeps_the_question_that_was_open():
    builder = builder_of(ENGINES["langgraph"], lambda state: {"result": types.interrupt("Town?")})
    app = builder.compile(checkpointer=InMemorySaver())
    assert observe(app, {}, THREAD).open_before == ()
    again = observe(app, {"result": "Ely"}, THREAD)
    assert again.open_before == again.resume("Ely").open_before == (Pause(0, "work", "Town?"),)
    assert observe(app, {}, THREAD).open_before == ()
