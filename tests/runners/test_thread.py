"""`read_thread`: a Run for each turn that a checkpointer saved."""

import asyncio
import json
import operator
import subprocess
import sys
import tracemalloc
from typing import Annotated, TypedDict

import pytest
from langchain.agents import create_agent
from langchain_core.messages import ToolMessage
from langchain_core.tools import InjectedToolCallId
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.func import task
from langgraph.graph import END, START, MessagesState, StateGraph, add_messages
from langgraph.types import Command, interrupt

from kit import diagnose, load_run, observe, read_thread, rerun
from kit.examples.chat_model import ScriptedChatModel
from kit.examples.refund import graph as refund
from kit.record.steps import Pause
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
    use_the_weather_tool,
    weather_agent,
)

READ_IN_A_NEW_PROCESS = """
import json, sys
from langchain.agents import create_agent
from langgraph.checkpoint.sqlite import SqliteSaver
from kit import read_thread
from kit.examples.chat_model import ScriptedChatModel
from tests.runners.apps import THREAD, weather

with SqliteSaver.from_conn_string(sys.argv[1]) as saver:
    app = create_agent(ScriptedChatModel(sys.exit), [weather], checkpointer=saver)
    runs = read_thread(app, THREAD)
print(json.dumps([[run.outcome, run.trace, str(run.error)] for run in runs]))
"""


def talk(app):
    app.invoke(says("Oslo"), THREAD)
    with pytest.raises(LookupError):
        app.invoke(says("Atlantis"), THREAD)
    app.invoke(says("Lima"), THREAD)


def test_each_turn_is_a_run_and_nothing_is_written():
    saver = InMemorySaver()
    app = weather_agent(checkpointer=saver)
    talk(app)
    before = list(saver.list(None))
    first, failed, last = read_thread(app, THREAD)
    assert [first.outcome, failed.outcome, last.outcome] == ["finished", "failed", "finished"]
    assert (failed.failure.node, failed.failure.kind) == ("tools", "LookupError")
    assert last.state == app.get_state(THREAD).values
    assert [len(state["messages"]) for state in last.replay()] == [7, 8, 9, 10]
    assert last.observed == {"before", "steps"}
    assert list(saver.list(None)) == before


@pytest.mark.slow
def test_a_new_process_reads_a_sqlite_file_and_leaves_it_as_it_was(tmp_path):
    path = tmp_path / "会话.sqlite"
    with SqliteSaver.from_conn_string(str(path)) as saver:
        talk(weather_agent(checkpointer=saver))
    before = path.read_bytes()
    output = subprocess.check_output([sys.executable, "-c", READ_IN_A_NEW_PROCESS, path])
    assert json.loads(output) == [
        ["finished", ["model", "tools", "model"], "None"],
        ["failed", ["model", "tools"], "LookupError: No such city"],
        ["finished", ["model", "tools", "model"], "None"],
    ]
    assert path.read_bytes() == before


def test_an_async_checkpointer_works_inside_its_event_loop(tmp_path):
    async def as_in_a_notebook():
        async with AsyncSqliteSaver.from_conn_string(str(tmp_path / "threads")) as saver:
            app = approval().compile(checkpointer=saver)
            await app.ainvoke({"n": 1}, THREAD)
            (paused,) = read_thread(app, THREAD)
            return paused.resume("yes"), observe(app, {"n": 2}, THREAD)

    resumed, next_turn = asyncio.run(as_in_a_notebook())
    assert (resumed.outcome, next_turn.question) == ("finished", "Pay 2?")


def test_a_paused_turn_and_the_same_turn_once_answered():
    app = approval().compile(checkpointer=InMemorySaver())
    paused = observe(app, {"n": 5}, THREAD)
    (saved,) = read_thread(app, THREAD)
    assert (saved.outcome, saved.question, saved.trace) == ("paused", "Pay 5?", paused.trace)
    paused.resume("yes")
    (saved,) = read_thread(app, THREAD)
    assert (saved.outcome, saved.trace) == ("finished", ["prepare", "ask", "pay"])
    assert saved.steps[1].tasks[0].resumed_with == ("yes",)


def test_a_pause_that_nobody_answered_stays_in_its_turn():
    app = approval().compile(checkpointer=InMemorySaver())
    app.invoke({"n": 1}, THREAD)
    app.invoke({"n": 2}, THREAD)
    assert [run.question for run in read_thread(app, THREAD)] == ["Pay 1?", "Pay 2?"]


def test_a_failed_turn_that_was_tried_again_has_finished():
    errors = [TimeoutError()]

    def flaky(state):
        if errors:
            raise errors.pop()
        return {"n": 1}

    app = chain(flaky=flaky).compile(checkpointer=InMemorySaver())
    with pytest.raises(TimeoutError):
        app.invoke({}, THREAD)
    app.invoke(None, THREAD)
    assert [run.outcome for run in read_thread(app, THREAD)] == ["finished"]


def test_an_edit_of_the_state_is_shown_with_its_step():
    app = counter(3).compile(checkpointer=InMemorySaver(), interrupt_after=["count"])
    app.invoke({"n": 0}, THREAD)
    app.update_state(THREAD, {"n": 9})
    (run,) = read_thread(app, THREAD)
    assert (run.steps[0].edits, run.state["n"], edges(run)[-1]) == ({"n": 9}, 9, ("count", END))


def test_only_the_newest_branch_of_a_forked_thread_is_read():
    app = counter(3).compile(checkpointer=InMemorySaver())
    app.invoke({"n": 0}, THREAD)
    (then,) = app.get_state_history(THREAD, filter={"step": 1})
    app.invoke(None, app.update_state(then.config, {"n": 2}))
    (run,) = read_thread(app, THREAD)
    assert run.state == {"n": 3, "log": [0, 2]}


def test_a_thread_saved_only_at_its_exits_says_that_its_steps_are_missing():
    app = counter(3).compile(checkpointer=InMemorySaver())
    for n in (0, 2):
        app.invoke({"n": n}, THREAD, durability="exit")
    runs = read_thread(app, THREAD)
    assert [run.state["log"] for run in runs] == [[0, 1, 2], [0, 1, 2, 2]]
    assert [(run.observed, run.trace, codes(run)) for run in runs] == [(set(), [], [])] * 2


def test_what_cannot_be_read_gets_the_cause_and_the_fix():
    saver = InMemorySaver()
    app = chain(a=logs("a"), b=logs("b")).compile(checkpointer=saver)
    app.invoke({}, THREAD)
    with pytest.raises(ValueError, match="The checkpointer has no thread '2'"):
        read_thread(app, {"configurable": {"thread_id": "2"}})
    with pytest.raises(ValueError, match="The config does not name a thread"):
        read_thread(app, {})
    with pytest.raises(ValueError, match="This graph has no checkpointer"):
        read_thread(counter().compile(), THREAD)
    with pytest.raises(TypeError, match="Only LangGraph saves threads"):
        read_thread(refund, THREAD)


def rewired(*pairs):
    builder = StateGraph(Log)
    for name in {name for pair in pairs for name in pair} - {START, END}:
        builder.add_node(name, logs(name))
    for pair in pairs:
        builder.add_edge(*pair)
    return builder


@pytest.mark.parametrize(
    "pairs",
    [
        [(START, "a"), ("a", "renamed")],
        [(START, "b"), ("b", "a")],
        [(START, "a"), ("a", "new"), ("new", "b")],
        [(START, "a"), ("a", END), ("b", END)],
    ],
)
def test_a_turn_of_other_wiring_gets_the_wiring_that_it_shows(pairs):
    saver = InMemorySaver()
    chain(a=logs("a"), b=logs("b")).compile(checkpointer=saver).invoke({}, THREAD)
    (run,) = read_thread(rewired(*pairs).compile(checkpointer=saver), THREAD)
    assert run.wiring.is_partial
    assert edges(run) == [edge[:2] for edge in run.wiring.edges]
    assert edges(run) == [(START, "a"), ("a", "b"), ("b", END)]
    assert (run.outcome, run.state, diagnose(run, notices=True)) == (
        "finished",
        {"log": ["a", "b"]},
        [],
    )


def test_a_thread_that_went_on_over_a_deploy_is_read_by_both_versions():
    saver = InMemorySaver()
    old = chain(bot=logs("bot")).compile(checkpointer=saver)
    new = chain(screen=logs("screen"), bot=logs("bot")).compile(checkpointer=saver)
    for app in (old, new):
        app.invoke({}, THREAD)
    for app, partial in [(old, [False, True]), (new, [True, False])]:
        runs = read_thread(app, THREAD)
        assert [run.trace for run in runs] == [["bot"], ["screen", "bot"]]
        assert [run.wiring.is_partial for run in runs] == partial


def test_a_pause_from_before_a_deploy_can_be_answered_after_it(tmp_path):
    saver = InMemorySaver()
    approval().compile(checkpointer=saver).invoke({"n": 1}, THREAD)
    new = chain(ask=lambda state: {"log": [interrupt("?")]}, ship=logs("ship"))
    run = observe(new.compile(checkpointer=saver), Command(resume="yes"), THREAD)
    run.save(tmp_path / "run.json")
    assert load_run(tmp_path / "run.json").trace == ["prepare", "ask", "ship"]


def three_steps(**options):
    builder = chain(a=logs("a"), b=logs("b"), c=logs("c"))
    return builder.compile(checkpointer=InMemorySaver(), **options)


def test_a_jump_continues_the_turn_and_is_no_edge():
    app = three_steps()
    app.invoke({}, THREAD)
    app.invoke(Command(goto="b", update={"log": ["again"]}), THREAD)
    (run,) = read_thread(app, THREAD)
    assert run.trace == ["a", "b", "c", "b", "c"]
    assert ("c", "b") not in edges(run)
    assert run.pauses == (Pause(4, None, goto=("b",), update={"log": ["again"]}),)
    assert run.steps[2].edits == {"log": ["a", "b", "c", "again"]}


def test_edits_between_turns_make_no_turn_and_change_none():
    app = three_steps()
    app.update_state(THREAD, {"log": ["seed"]})
    app.invoke({}, THREAD)
    app.update_state(THREAD, {"n": 1}, as_node="a")
    app.invoke({}, THREAD)
    first, second = read_thread(app, THREAD)
    assert (first.before, first.outcome) == ({"log": ["seed"]}, "finished")
    assert (first.trace, "n" in first.state, second.before["n"]) == (["a", "b", "c"], False, 1)


def test_a_node_in_whose_name_the_state_was_edited_did_not_run():
    app = three_steps(interrupt_before=["b"])
    app.invoke({}, THREAD)
    app.update_state(THREAD, {"n": 1}, as_node="b")
    assert [(run.outcome, run.pending) for run in read_thread(app, THREAD)] == [("paused", ("c",))]
    app.invoke(None, THREAD)
    (run,) = read_thread(app, THREAD)
    assert (run.trace, edges(run)) == (["a", "c"], [(START, "a"), ("a", "b"), ("c", END)])


def test_a_copy_of_a_checkpoint_keeps_the_steps_before_it():
    app = three_steps(interrupt_before=["c"])
    app.invoke({}, THREAD)
    app.update_state(THREAD, None, as_node="__copy__")
    app.invoke(None, THREAD)
    assert [run.trace for run in read_thread(app, THREAD)] == [["a", "b", "c"]]


def test_a_turn_that_failed_and_was_tried_again_now_waits():
    errors = [TimeoutError("Too slow")]

    def ask(state):
        if errors:
            raise errors.pop()
        return {"log": [interrupt("Go on?")]}

    app = chain(ask=ask).compile(checkpointer=InMemorySaver())
    with pytest.raises(TimeoutError):
        app.invoke({}, THREAD)
    app.invoke(None, THREAD)
    (run,) = read_thread(app, THREAD)
    assert (run.outcome, run.question) == ("paused", "Go on?")
    assert [str(each.error) for each in run.steps[0].tasks[0].earlier] == ["TimeoutError: Too slow"]

    errors.append(OSError())
    with pytest.raises(OSError):
        app.invoke(Command(resume="yes"), THREAD)
    assert [run.outcome for run in read_thread(app, THREAD)] == ["failed"]


def test_a_pause_is_one_turn_also_where_only_the_exits_are_saved():
    app = approval().compile(checkpointer=InMemorySaver())
    app.invoke({"n": 1}, THREAD, durability="exit")
    app.invoke(Command(resume="yes"), THREAD, durability="exit")
    (run,) = read_thread(app, THREAD)
    assert (run.outcome, run.state["log"]) == ("finished", ["prepare", "yes", "pay"])


def test_two_error_handlers_in_one_step_are_both_read():
    builder = StateGraph(Log)
    for name in "ab":
        builder.add_node(name, lambda state: 1 / 0, error_handler=logs(f"saved {name}"))
        builder.add_edge(START, name)
    app = builder.compile(checkpointer=InMemorySaver())
    live = observe(app, {}, THREAD)
    (run,) = read_thread(app, THREAD)
    assert run.steps[0].updates == live.steps[0].updates
    assert len(run.steps[0].tasks) == 4


def test_a_subgraph_with_a_memory_has_its_own_steps_in_each_turn():
    app = chain(inner=counter(3).compile(checkpointer=True)).compile(checkpointer=InMemorySaver())
    for n in (0, 2):
        app.invoke({"n": n}, THREAD)
    inner_runs = [run.steps[0].tasks[0].inner for run in read_thread(app, THREAD)]
    assert [run.trace for run in inner_runs] == [["count"] * 3, ["count"]]


def test_a_task_and_a_called_graph_stay_inside_their_node():
    called = counter(2).compile()

    def work(state):
        return {
            "log": [task(lambda: interrupt("Go on?"))().result()],
            "n": called.invoke({"n": 0})["n"],
        }

    app = chain(work=work).compile(checkpointer=InMemorySaver())
    app.invoke({}, THREAD)
    app.invoke(Command(resume="yes"), THREAD)
    (run,) = read_thread(app, THREAD)
    assert (run.trace, run.state) == (["work"], {"log": ["yes"], "n": 2})
    assert [(each.question, each.answer) for each in run.pauses] == [("Go on?", "yes")]
    assert [call.inner.trace for call in run.steps[0].tasks[0].calls] == [["count", "count"]]


def test_a_transcript_is_read_as_its_messages():
    channel = pytest.importorskip("langgraph.channels.transcript").TranscriptChannel
    schema = TypedDict("Chat", {"messages": Annotated[list, channel]})  # noqa: UP013
    builder = chain(schema, bot=lambda state: {"messages": [("ai", "Hello")]})
    app = builder.compile(checkpointer=InMemorySaver())
    for text in ("Hi", "Hi again"):
        app.invoke(says(text), THREAD)
    texts = [[each.content for each in run.state["messages"]] for run in read_thread(app, THREAD)]
    assert texts == [["Hi", "Hello"], ["Hi", "Hello", "Hi again", "Hello"]]


def test_a_turn_has_its_identity_and_the_calls_that_its_messages_show():
    app = weather_agent(checkpointer=InMemorySaver())
    live = [observe(app, says(city), THREAD) for city in ("Oslo", "Lima")]
    first, second = read_thread(app, THREAD)
    assert [(call.kind, call.node, call.output.text) for call in second.calls] == [
        (call.kind, call.node, call.output.text) for call in live[1].calls
    ]
    assert (second.calls[1].name, second.calls[1].input) == ("weather", {"city": "Lima"})
    assert (second.thread, second.before, first.id != second.id) == ("1", first.state, True)
    assert first.started_at < live[1].started_at <= second.started_at


def test_a_handoff_is_read_and_can_be_run_again():
    def weather(city: str, tool_call_id: Annotated[str, InjectedToolCallId]) -> Command:
        """Hand over to an expert."""
        result = ToolMessage("Handed over.", tool_call_id=tool_call_id)
        return Command(goto="expert", update={"messages": [result]}, graph=Command.PARENT)

    agent = create_agent(ScriptedChatModel(use_the_weather_tool), [weather])
    builder = StateGraph(MessagesState).add_node("agent", agent).add_edge(START, "agent")
    app = builder.add_node("expert", lambda state: {}).compile(checkpointer=InMemorySaver())
    app.invoke(says("Oslo"), THREAD)
    (run,) = read_thread(app, THREAD)
    assert run.calls[-1].output.goto == ("expert",)
    assert rerun(app, run).trace == run.trace == ["agent", "expert"]


def test_questions_and_answers_are_those_of_the_live_run():
    def ask(state):
        return {"log": [interrupt("Who?"), interrupt("When?")]}

    app = chain(inner=chain(ask=ask).compile()).compile(checkpointer=InMemorySaver())
    observe(app, {}, THREAD)
    live = observe(app, {}, THREAD).resume("Ann").resume("Today")
    _, saved = read_thread(app, THREAD)
    assert saved.open_before == live.open_before
    assert [(each.step, each.node, each.answer) for each in saved.pauses] == [
        (each.step, each.node, each.answer) for each in live.pauses
    ]
    assert saved.pauses[-1] == live.pauses[-1]  # Of the questions, only the last is stored.


@pytest.mark.slow
@pytest.mark.parametrize("as_text", [False, True])
def test_the_memory_for_a_chat_grows_with_its_length_and_not_faster(as_text):
    class Chat(TypedDict):
        messages: Annotated[str, operator.add] if as_text else Annotated[list, add_messages]

    said = {"messages": "word " * 200}
    app = chain(Chat, bot=lambda state: said).compile(checkpointer=InMemorySaver())
    peaks = []
    for turns in (20, 40):
        for _ in range(turns):
            app.invoke(said, THREAD)
        tracemalloc.start()
        read_thread(app, THREAD)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 3.6 * peaks[0]
