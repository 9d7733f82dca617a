"""`read_thread`: a Run for each turn that a checkpointer saved."""

import asyncio
import json
import subprocess
import sys

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import END, START, StateGraph

from kit import observe, read_thread
from kit.examples.refund import graph as refund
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
    assert last.observed == {"steps"}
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
def test_a_thread_of_other_wiring_is_refused(pairs):
    saver = InMemorySaver()
    chain(a=logs("a"), b=logs("b")).compile(checkpointer=saver).invoke({}, THREAD)
    with pytest.raises(ValueError, match="This thread was saved by a graph with other wiring"):
        read_thread(rewired(*pairs).compile(checkpointer=saver), THREAD)
