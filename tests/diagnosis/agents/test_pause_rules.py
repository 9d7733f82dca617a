import time
from typing import Any, TypedDict
from uuid import uuid4

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import task
from langgraph.graph import END
from langgraph.types import Command, interrupt

from kit import observe
from tests.conformance.engines import ENGINES
from tests.diagnosis.agents.apps import THREAD, Seen, asks, chain, ids_in, script, weather
from tests.diagnosis.graphs import wire


class Form(TypedDict, total=False):
    reply: Any


def form(ask):
    return chain(Form, ask=lambda state: {"reply": ask()})


def look():
    return weather.invoke({"city": "Oslo"})


def test_a_call_before_two_pauses_is_reported_once():
    seen = Seen(form(lambda: [look(), interrupt("A?"), interrupt("B?")]), {}, answers="ab")
    assert seen.live == ["repeated_on_resume.tool at ask"]
    assert "finished the call weather(city='Oslo') and then paused" in seen.message


def test_a_model_that_words_the_question_again():
    model = script("Which town?", "Which day?")
    seen = Seen(form(lambda: interrupt(model.invoke("Ask.").text)), {}, answers=["Oslo"])
    assert seen.live == ["question_changed.other at ask", "repeated_on_resume.model at ask"]
    assert "it asked 'Which day?', and that question took the answer 'Oslo'" in seen.message


@pytest.mark.parametrize(
    "ask",
    [
        lambda: [interrupt("Sure?"), look()],
        lambda: [task(look)().result(), interrupt("Sure?")],
        lambda: interrupt({"text": "Sure?", "at": time.time(), "id": str(uuid4())}),
    ],
)
def test_pauses_that_are_right(ask):
    seen = Seen(form(ask), {}, answers=[False])
    assert seen.live == seen.stored == []


def test_a_price_that_changed_is_another_question():
    prices = iter([5, 7])
    seen = Seen(form(lambda: interrupt({"pay": next(prices)})), {}, answers=["yes"])
    assert seen.live == ["question_changed.other at ask"]


@pytest.mark.parametrize("decision", ["approve", "reject"])
def test_an_agent_that_asks_for_approval_is_right(decision):
    approval = HumanInTheLoopMiddleware({"weather": True})
    builder = create_agent(script(asks("weather")), [weather], middleware=[approval]).builder
    seen = Seen(builder, answers=[{"decisions": [{"type": decision}]}])
    assert seen.live == seen.stored == []


def test_an_answer_for_a_question_that_is_not_asked_again(on):
    asks_now = iter([True, False])
    saver = InMemorySaver() if on is ENGINES["langgraph"] else None
    graph = wire(
        "START>a a>END",
        on=on,
        saver=saver,
        a=lambda _: on.interrupt("Sure?") if next(asks_now) else {},
    )
    assert ids_in(observe(graph, {}).resume("yes")) == ["answer_ignored.unused at a"]


def test_a_second_answer_to_an_old_checkpoint():
    seen = Seen(form(lambda: interrupt("Sure?")), {})
    paused = seen.app.get_state(THREAD).config
    seen.app.invoke(Command(resume="yes"), paused)
    run = observe(seen.app, Command(resume="no"), paused)
    assert run.state["reply"] == "yes"
    assert ids_in(run) == ["answer_ignored.unused at ask"]


def test_an_answer_for_a_breakpoint():
    seen = Seen(form(lambda: 1), {}, Command(resume="yes"), interrupt_before=["ask"])
    assert seen.live == seen.stored == ["answer_ignored.no_question at START"]
    assert Seen(form(lambda: 1), {}, None, interrupt_before=["ask"]).live == []


def test_a_node_that_fails_before_its_question_did_not_ignore_the_answer():
    divisors = iter([1, 0])
    seen = Seen(form(lambda: interrupt(1 / next(divisors))), {}, answers=["yes"])
    assert (seen.run.outcome, seen.live, seen.stored) == ("failed", [], [])


def test_an_answer_that_comes_with_a_jump():
    builder = form(lambda: interrupt("What next?"))
    builder.add_node("pay", lambda _: interrupt("Paid?") and None).add_edge("pay", END)
    seen = Seen(builder, {}, Command(goto="pay", resume="receipt"))
    assert seen.live == seen.stored == ["question_changed.jump at ask"]


def test_a_question_that_is_resumed_with_none():
    seen = Seen(form(lambda: interrupt("Sure?")), {}, None)
    assert seen.live == ["pause_abandoned.no_answer at ask"]


def test_new_input_in_place_of_an_answer():
    seen = Seen(form(lambda: interrupt("Sure?")), {}, {"reply": "yes"})
    assert seen.live == seen.stored == ["pause_abandoned.new_input at ask"]
    assert seen.message.endswith("Then send it as Command(resume=...).")
