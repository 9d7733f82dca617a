"""A rerun starts from the recorded state and input, and goes on as the recorded run did."""

import enum
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, NamedTuple

import pytest
from langchain.agents import create_agent
from langchain_core.documents import Document
from langchain_core.messages import HumanMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command, interrupt
from pydantic import AfterValidator, BaseModel, Field

import kit
from kit import observe, read_thread, rerun
from kit.examples import agent, triage
from kit.examples.chat_model import ScriptedChatModel, call_tool
from kit.models import ReplyError, Scripted
from tests.runners.reruns.graphs import (
    Notes,
    assert_same,
    chain,
    counting_model,
    plain,
    reloaded,
)

THREAD = {"configurable": {"thread_id": "1"}}


class Size(enum.Enum):
    LARGE = "L"


class Point(NamedTuple):
    x: int


@dataclass(frozen=True)
class Line:
    size: Size
    price: Decimal
    place: Point


class Customer(BaseModel):
    name: Annotated[str, AfterValidator(lambda name: f"Dear {name}")] = Field(alias="fullName")


class Order(BaseModel):
    lines: list[Line]
    customer: Customer
    placed: datetime
    files: list
    seen: str = ""


@pytest.mark.parametrize("on", [kit.StateGraph, StateGraph])
def test_the_apps_own_classes_come_back_from_a_file(on, tmp_path):
    builder = on(Order).add_node("look", lambda order: {"seen": repr(order)})
    app = builder.add_edge(START, "look").compile()
    order = {
        "lines": [Line(Size.LARGE, Decimal("1.50"), Point(3))],
        "customer": Customer(fullName="王"),
        "placed": datetime(2026, 1, 2, tzinfo=UTC),
        "files": [b"\x00", *([Document("text")] if on is StateGraph else [])],
    }
    run = observe(app, order)
    loaded = reloaded(run, tmp_path)
    assert rerun(app, loaded).state == observe(app, next(loaded.replay())).state == run.state


@pytest.mark.parametrize(
    ("value", "words"), [(Size.LARGE, "names no such class"), (object(), "only as text")]
)
def test_a_class_that_the_schema_does_not_name_is_never_made(value, words, tmp_path):
    app = chain(look=lambda state: None).compile()
    run = observe(app, {"notes": [value]})
    assert rerun(app, run).state == {"notes": [value]}
    with pytest.raises(ValueError, match=words):
        rerun(app, reloaded(run, tmp_path))


def test_a_later_turn_starts_from_the_state_before_it(kept):
    model = counting_model([])
    answer = lambda state: {"messages": [model.invoke(state["messages"])]}  # noqa: E731
    app = chain(state=MessagesState, answer=answer).compile(InMemorySaver())
    turns = [observe(app, {"messages": [HumanMessage(text)]}, THREAD) for text in "abc"]
    again = rerun(app, kept(turns[1]))
    assert_same(again, turns[1])
    assert [type(each).__name__ for each in again.state["messages"]] == [
        "HumanMessage",
        "AIMessage",
    ] * 2


def test_a_later_turn_that_lacks_the_state_before_it_is_refused():
    app = chain(a=lambda state: None).compile(InMemorySaver())
    first, second = (observe(app, {"notes": [1]}, THREAD) for _ in range(2))
    as_in_format_1 = {"before": {}, "observed": first.observed - {"before"}}
    assert rerun(app, replace(first, **as_in_format_1)).state == {"notes": [1]}
    with pytest.raises(ValueError, match="went on from an earlier turn"):
        rerun(app, replace(second, **as_in_format_1))


def test_a_run_in_memory_has_its_config_and_context_and_a_loaded_one_is_given_them(tmp_path):
    def look(state, config, runtime):
        return {"notes": [config["configurable"].get("user"), runtime.context]}

    app, config = chain(look=look).compile(), {"configurable": {"user": "ann"}}
    run = observe(app, {}, config, "shop")
    assert rerun(app, run).state == {"notes": ["ann", "shop"]}
    assert rerun(app, reloaded(run, tmp_path), config, "shop").state == run.state


def asking(model, question):
    return lambda state: {"notes": [model.invoke(question).text, interrupt(question)]}


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("is_subgraph", [False, True])
def test_each_pause_gets_its_answer(together, is_subgraph, kept):
    model, builder = counting_model([]), StateGraph(Notes)
    for name in "ab":
        builder.add_node(name, asking(model, f"{name}?")).add_edge(START, name)
    app = (chain(inner=builder.compile()) if is_subgraph else builder).compile(InMemorySaver())
    if together:
        run = observe(app, {}, THREAD)
        answers = {each.id: each.value.upper() for each in app.get_state(THREAD).interrupts}
        run = run.continuation.invoke(Command(resume=answers), run)
    else:
        run = observe(app, {}, THREAD).resume("A?").resume("B?")
    assert run.state["notes"][1::2] == ["A?", "B?"]
    assert sorted((each.question, each.answer) for each in run.pauses) == [
        ("a?", "A?"),
        ("b?", "B?"),
    ]
    assert_same(rerun(app, kept(run)), run)


def test_an_answer_does_not_go_to_another_node(kept):
    def app_for(name):
        return chain(**{name: lambda state: {"topic": interrupt(name)}}).compile(InMemorySaver())

    again = rerun(app_for("refund"), kept(observe(app_for("greet"), {}).resume("yes")))
    assert (again.outcome, again.question) == ("paused", "refund")
    with pytest.raises(ValueError, match="only a record"):
        again.resume("This would make real calls.")


def test_a_tool_that_asks_twice_asks_again_and_does_not_run(kept):
    ran = []

    @tool
    def pay():
        """Pay."""
        ran.append(interrupt("Sure?") + interrupt("Really?"))
        return ran[-1]

    model = ScriptedChatModel(lambda sent: "Paid." if len(sent) > 1 else call_tool("pay"))
    app = create_agent(model, [pay], checkpointer=InMemorySaver())
    run = observe(app, {"messages": ["Pay"]}).resume("a").resume("b")
    again = rerun(app, kept(run))
    assert_same(again, run)
    assert ([each.question for each in again.pauses], ran) == (["Sure?", "Really?"], ["ab"])


def test_an_edit_during_a_pause_is_made_again(kept):
    builder = chain(a=lambda state: {"topic": "draft"}, b=lambda state: {"notes": [state["topic"]]})
    app = builder.compile(InMemorySaver(), interrupt_before=["b"])
    assert rerun(app, kept(observe(app, {}).resume(None))).state["notes"] == ["draft"]
    app.invoke({}, THREAD)
    app.update_state(THREAD, {"topic": "edited"})
    assert rerun(app, kept(observe(app, None, THREAD))).state["notes"] == ["edited"]


def test_a_run_that_was_started_again_after_an_error_goes_on_again(kept):
    replies = iter([ValueError("Down."), "Up."])

    def script(messages):
        if isinstance(reply := next(replies), Exception):
            raise reply
        return reply

    model = ScriptedChatModel(script)
    app = chain(ask=lambda state: {"topic": model.invoke("Hi").text}).compile(InMemorySaver())
    failed = observe(app, {}, THREAD)
    assert_same(rerun(app, kept(failed)), failed)
    run = failed.continuation.invoke(None, failed)
    assert_same(rerun(app, kept(run)), run)


@pytest.mark.parametrize("limit", [{"max_steps": 3}, {"config": {"recursion_limit": 3}}])
def test_the_step_limit_stops_it_at_the_same_step(limit, kept):
    app = chain(a=lambda state: None).add_edge("a", "a").compile()
    again = rerun(app, kept(observe(app, {}, **limit)))
    assert (again.outcome, again.trace) == ("step_limit", ["a"] * 3)


@pytest.mark.parametrize("is_called", [False, True])
def test_a_saved_thread_is_answered_from_its_messages(is_called):
    ran = []

    @tool
    def count():
        """Count."""
        ran.append("tool")
        return len(ran)

    def script(messages):
        ran.append("model")
        return f"Call {len(ran)}." if messages[-1].type == "tool" else call_tool("count")

    inner = create_agent(ScriptedChatModel(script), [count])
    node = (lambda state: inner.invoke(state)) if is_called else inner
    app = chain(state=MessagesState, agent=node).compile(InMemorySaver())
    for text in "ab":
        app.invoke({"messages": [text]}, THREAD)
    for turn in read_thread(app, THREAD):
        again = rerun(app, turn)
        assert (again.trace, plain(again.state)) == (turn.trace, plain(turn.state))
    assert len(ran) == 6


def test_a_saved_thread_says_which_call_it_did_not_store():
    model = counting_model([])
    app = chain(sort=lambda state: {"topic": model.invoke("Sort").text}).compile(InMemorySaver())
    app.invoke({}, THREAD)
    message = str(rerun(app, read_thread(app, THREAD)[0]).error)
    assert message.startswith("The node 'sort' called the model 'ScriptedChatModel'")
    assert "only the replies and results that were written to the state as messages" in message


def test_what_cannot_be_rerun_is_refused():
    app = chain(a=lambda state: None, b=lambda state: None).compile(InMemorySaver())
    run = observe(app, {})
    with pytest.raises(ValueError, match="edited after step 1, where it was not paused"):
        rerun(app, run.fork(1, {"topic": "other"}))
    with pytest.raises(TypeError, match="takes a Run after the app, not a list"):
        rerun(app, [run])
    with pytest.raises(TypeError, match="rerun takes a compiled graph, not a Run"):
        rerun(run, app)
    with pytest.raises(ValueError, match="made on the framework 'langgraph'"):
        rerun(agent.build(Scripted([])), run)


def test_the_kits_own_models_and_tools_are_answered(kept):
    ran = []

    def approve(amount):
        ran.append(amount)
        return kit.interrupt(f"Pay {amount}?")

    calls = [{"name": "approve", "args": {"amount": 5}}, {"name": "approve", "args": {}}]
    app = agent.build(Scripted([{"tool_calls": calls}, "Done."]), tools=[approve])
    run = app.run({"messages": ["Pay"]}).resume("yes")
    again = rerun(agent.build(Scripted([]), tools=[approve]), kept(run))
    assert_same(again, run)
    assert (again.pauses, ran) == (run.pauses, [5, 5])


def test_a_reply_error_comes_back_with_its_reason(kept):
    def cut_off(request):
        raise ReplyError("The reply was cut off.", text="{")

    run = triage.build(Scripted(cut_off)).run({"ticket": "Help"})
    assert run.state["reason"] == "The reply was cut off."
    assert_same(rerun(triage.build(Scripted([])), kept(run)), run)


@pytest.mark.parametrize("way", ["node", "nested", "called twice"])
def test_a_subgraph_with_its_own_memory_starts_with_its_earlier_state(way, kept):
    class Counted(Notes):
        visits: int

    def count(state: Counted):
        visits = state.get("visits", 0) + 1
        return {"visits": visits, "topic": f"visit {visits}"}

    inner = chain(state=Counted, count=count).compile(checkpointer=True)
    desk = {
        "node": inner,
        "nested": chain(inner=inner).compile(),
        "called twice": lambda state: {"notes": [inner.invoke({})["topic"] for _ in range(2)]},
    }[way]
    app, config = chain(desk=desk).compile(InMemorySaver()), {"configurable": {"thread_id": "1"}}
    *_, run = [observe(app, {"topic": ""}, config) for _ in range(3)]
    assert "visit 3" in str(run.state)
    assert_same(rerun(app, kept(run)), run)
    if way != "called twice":
        assert rerun(app, read_thread(app, config)[-1]).state == run.state
