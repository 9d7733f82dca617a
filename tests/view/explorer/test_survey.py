"""`survey`: what all the threads of a checkpointer did."""

import asyncio
import json
import re
from datetime import UTC, datetime, timedelta
from typing import Literal

import pytest
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command

import kit
from kit import load_run, observe, read_thread, survey
from kit.examples.refund import graph as refund
from kit.view.page import saved_survey
from tests.benchmarks.engine import counting
from tests.runners.apps import THREAD, Log, chain, counter, logs, says
from tests.runners.support_desk import ask, help_desk

TALK = [
    ("ann", "Where is order 1?"),
    ("bob", "Where is order 901?"),
    ("审批", "I want my money back"),
    ("ann", "Where is order 950?"),
]


def desk_with_threads(saver):
    app = help_desk(saver)
    for thread, text in TALK:
        ask(app, thread, text)
    return app


def assert_counts(result):
    assert result.threads == ["ann", "审批", "bob"]
    assert result.outcomes == {"finished": 1, "failed": 2, "paused": 1}
    assert (result.edges["triage", "model"], result.edges["tools", "model"]) == (3, 1)
    assert result.paths.most_common(1) == [("triage → model → tools", 2)]
    (failure,) = result.failures
    assert (failure.name, failure.place, failure.threads) == (
        "LookupError",
        "tools",
        {"ann": 1, "bob": 0},
    )
    assert [run.outcome for run in result.thread("ann")] == ["finished", "failed"]
    assert result.unreadable == {}


def page_data(file):
    return json.loads(re.search(r'id="ww-data">(.*?)</script>', file.read_text("utf-8"), re.S)[1])


def test_it_counts_edges_outcomes_paths_and_failures_and_writes_nothing():
    app = desk_with_threads(InMemorySaver())
    before = list(app.checkpointer.list(None))
    result = survey(app)
    assert_counts(result)
    assert result.never_taken == {("triage", "lawyer"), ("lawyer", END), ("refund", END)}
    assert list(app.checkpointer.list(None)) == before
    assert "2  LookupError at tools: There is no order 950.  (ann, bob)" in repr(result)


def test_a_sqlite_file_is_read_with_or_without_its_app_and_stays_as_it_was(tmp_path):
    path = tmp_path / "会话 #1%.sqlite"
    with SqliteSaver.from_conn_string(str(path)) as saver:
        assert_counts(survey(desk_with_threads(saver)))
        assert_counts(survey(path))  # While the app runs, the threads are in a second file.
    before = path.read_bytes()
    with_app, without = survey(path, app=help_desk()), survey(str(path))
    assert_counts(with_app)
    assert_counts(without)
    assert with_app.edges == without.edges
    assert (len(with_app.never_taken), without.never_taken) == (3, None)
    assert "Branches that were never taken cannot be known." in repr(without)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


@pytest.mark.slow
def test_postgresql_and_async_checkpointers(postgres, tmp_path):
    with PostgresSaver.from_conn_string(postgres) as saver:
        saver.setup()
        assert_counts(survey(desk_with_threads(saver)))
        long = counter(70).compile(checkpointer=saver)  # It has more checkpoints than one page.
        long.invoke({"n": 0}, THREAD)
        assert len(read_thread(long, THREAD)[0].steps) == 70
        saver.delete_thread("1")
    with SqliteSaver.from_conn_string(path := str(tmp_path / "threads")) as saver:
        desk_with_threads(saver)

    async def as_in_a_notebook():
        for kind, place in [(AsyncPostgresSaver, postgres), (AsyncSqliteSaver, path)]:
            async with kind.from_conn_string(place) as saver:
                assert_counts(survey(help_desk(saver)))

    asyncio.run(as_in_a_notebook())


def test_a_checkpointer_of_another_kind_is_read_through_its_own_methods():
    known = desk_with_threads(InMemorySaver()).checkpointer

    class Other(BaseCheckpointSaver):
        def get_tuple(self, config):
            return known.get_tuple(config)

        def list(self, config, **filters):
            return known.list(config, **filters)

    assert_counts(survey(Other()))


def test_it_takes_live_and_loaded_runs_of_any_engine(tmp_path):
    app = help_desk()
    observe(app, says("Hello")).save(tmp_path / "run.json")
    result = survey([load_run(tmp_path / "run.json"), observe(app, says("Sue them"))])
    assert (result.edges["triage", "lawyer"], result.other_wiring) == (1, [])
    assert ("triage", "refund") in result.never_taken
    assert result.thread("run 2")[0].trace == ["triage", "lawyer"]
    ours, start = counting(kit, 3)
    assert survey(ours.run(start) for _ in range(2)).outcomes == {"finished": 2}


def test_it_can_be_limited_to_the_newest_threads_or_to_a_period():
    app = desk_with_threads(InMemorySaver())
    middle = datetime.now(UTC)
    ask(app, "bob", "Hello")
    assert survey(app, newest=2).threads == ["bob", "ann"]
    assert survey(app, since=middle).paths == {"triage → model": 1}
    assert survey(app, until=middle.isoformat()).outcomes.total() == 4
    assert survey(app, since=timedelta(hours=1)).outcomes.total() == 5
    assert survey(app, until=middle.date() - timedelta(days=2)).threads == []


def test_threads_of_older_wiring_are_counted():
    saver = InMemorySaver()
    chain(old=logs("old"), bot=logs("bot")).compile(checkpointer=saver).invoke({}, THREAD)
    app = chain(bot=logs("bot")).compile(checkpointer=saver)
    result = survey(app)
    assert (result.other_wiring, result.never_taken) == (["1"], {(START, "bot")})
    assert (result.edges["old", "bot"], result.findings) == (1, [])
    assert ">old<" in result._repr_mimebundle_()["text/html"]


def test_a_damaged_thread_costs_only_itself(tmp_path):
    with SqliteSaver.from_conn_string(str(path := tmp_path / "threads")) as saver:
        desk_with_threads(saver)
        with saver.cursor() as cursor:
            cursor.execute("UPDATE checkpoints SET checkpoint = x'c1' WHERE thread_id = 'bob'")
    result = survey(path)
    assert (result.threads, list(result.unreadable)) == (["ann", "审批"], ["bob"])
    assert "Threads that could not be read: 1" in repr(result)


def test_subgraphs_findings_and_a_goto_to_the_end_are_counted():
    def decide(state) -> Command[Literal["inner", "__end__"]]:
        return [Command(goto=END), Command(goto="inner")][bool(state["n"])]

    builder = StateGraph(Log).add_node(decide).add_edge(START, "decide")
    builder.add_node("inner", counter(3).compile()).add_edge("inner", END)
    app = builder.compile(checkpointer=InMemorySaver())
    for n in (0, 1, 2):
        app.invoke({"n": n, "log": ["old"]}, {"configurable": {"thread_id": n}})
    result = survey(app)
    assert (result.edges["inner/count", "inner/count"], result.never_taken) == (1, set())
    assert [(each.name, each.place, list(each.threads)) for each in result.findings] == [
        ("duplicated_items", "inner", ["2", "1"])
    ]


def test_without_steps_nothing_is_said_to_be_never_taken():
    app = counter().compile(checkpointer=InMemorySaver())
    app.invoke({"n": 0}, THREAD, durability="exit")
    assert survey(app).never_taken is None


def test_failures_are_grouped_by_their_cause_and_not_by_their_details():
    def call(state):
        raise ConnectionError(state["log"][0])

    app = chain(call=call).compile()
    errors = [
        "Error 429 for 'ann' in req_1a",
        "Error 429 for 'bob' in req_7c",
        "Error 500 for 'ann' in req_2",
    ]
    result = survey([observe(app, {"log": [error]}) for error in errors])
    assert [group.turns for group in result.failures] == [2, 1]


def test_the_page_has_a_limit_and_says_what_it_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_survey, "MOST_THREADS", 2)
    monkeypatch.setattr(saved_survey, "MOST_TURNS", 1)
    result = survey(desk_with_threads(InMemorySaver()))
    result.save(page := tmp_path / "page.html")
    data = page_data(page)
    assert "threads were left out: 1." in data["report"]
    assert data["threads"]["0"]["title"] == "Thread ann: this page has its turns 2 to 2 of 2"
    monkeypatch.setattr(saved_survey, "MOST_BYTES", 100)
    result.save(page)
    assert page_data(page)["threads"] == {}


def test_no_output_has_a_secret(tmp_path):
    key = "sk-" + "a1B2" * 12

    def call(state):
        raise PermissionError(f"{'x' * 380} The key {key} is wrong")

    app = chain(call=call).compile(checkpointer=InMemorySaver())
    observe(app, {"log": [key]}, {"configurable": {"thread_id": key}})
    result = survey(app)
    result.save(page := tmp_path / "page.html")
    for output in (page.read_text("utf-8"), result._repr_mimebundle_()["text/html"], repr(result)):
        assert "[secret]" in output
        assert key[:12] not in output


def test_what_cannot_be_surveyed_gets_the_cause_and_the_fix(tmp_path):
    app = help_desk(InMemorySaver())
    with pytest.raises(ValueError, match="This graph has no checkpointer"):
        survey(help_desk())
    with pytest.raises(TypeError, match="Only LangGraph saves threads"):
        survey(refund)
    with pytest.raises(TypeError, match="a checkpointer, the path of a SQLite file, or runs"):
        survey(7)
    with pytest.raises(ValueError, match="since must be a date or a time"):
        survey(app, since="Monday")
    with pytest.raises(ValueError, match="newest must be a whole number"):
        survey(app, newest=0)
    with pytest.raises(FileNotFoundError):
        survey(tmp_path / "missing.sqlite")
    assert (survey(app).threads, list(tmp_path.iterdir())) == ([], [])
