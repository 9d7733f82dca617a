"""`kit show`, and `kit diagnose` on a database."""

import json
import sqlite3
import sys
import webbrowser
from contextlib import closing
from pathlib import Path

import pytest
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver
from pydantic import SecretStr
from typer.testing import CliRunner

from kit import observe
from kit.cli import app as command
from tests.runners.apps import THREAD, chain, counter, says
from tests.runners.support_desk import help_desk
from tests.view.explorer.test_survey import desk_with_threads, page_data

APP = "tests.runners.support_desk:help_desk"


def kit(*arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def database():
    with SqliteSaver.from_conn_string("会话.sqlite") as saver:
        desk_with_threads(saver)
    return "会话.sqlite"


def test_a_database_with_and_without_its_app(database):
    result = kit("show", database, "--app", APP, "--out", "page.html")
    assert "Never taken: triage → lawyer" in result.stdout
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "Wrote page.html")
    assert len(page_data(Path("page.html"))["threads"]) == 3
    kit("show", database, "--newest", "1", "--out", "page.html")
    data = page_data(Path("page.html"))
    assert "never taken cannot be known" in data["report"]
    assert (len(data["threads"]), "lawyer" in data["report"]) == (1, False)


def test_one_thread_and_one_run(database, monkeypatch, folder):
    kit("show", database, "--thread", "ann", "--out", "page.html")
    assert [turn["outcome"] for turn in page_data(Path("page.html"))["turns"]] == [
        "finished",
        "failed",
    ]
    observe(help_desk(), says("Hello")).save("run.json")
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    page = Path(kit("show", "run.json").stdout.removeprefix("Wrote ").strip())
    assert opened == [page.resolve().as_uri()]
    assert page_data(page)["pages"][0]["result"]["path"] == "triage → model"


def test_a_graph_with_a_checkpointer_of_its_own():
    Path("mine.py").write_text(
        "from langgraph.checkpoint.memory import InMemorySaver\n"
        "from tests.view.explorer.test_survey import desk_with_threads\n"
        "graph = desk_with_threads(InMemorySaver())\n",
        "utf-8",
    )
    assert "Threads: 3 · Turns: 4" in kit("show", "mine.py:graph", "--out", "page.html").stdout


def test_without_the_app_no_class_is_imported_and_a_secret_stays_one(folder, monkeypatch):
    Path("orders.py").write_text(
        "from dataclasses import dataclass\n@dataclass\nclass Order:\n    item: str\n", "utf-8"
    )
    monkeypatch.syspath_prepend(folder)
    log = [__import__("orders").Order("green tea"), SecretStr("open sesame")]
    with SqliteSaver.from_conn_string("threads.sqlite") as saver:
        app = chain(take=lambda state: {"log": log}).compile(checkpointer=saver)
        app.invoke({}, THREAD)
        saver.serde = JsonPlusSerializer(pickle_fallback=True)
        log[:] = [log[0], range(3)]
        app.invoke({}, {"configurable": {"thread_id": "pickled"}})
    del sys.modules["orders"]
    result = kit("show", "threads.sqlite", "--out", "page.html")
    page = Path("page.html").read_text("utf-8")
    assert "orders" not in sys.modules
    assert ("green tea" in page, "open sesame" in page) == (True, False)
    assert "pickled: ValueError: It is stored as 'pickle'" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.sqlite", "Cannot use missing.sqlite: No such file"),
        ("empty", "empty is empty."),
        ("notes.txt", "notes.txt is neither a saved run nor a SQLite database."),
        ("other.json", "other.json is not a saved run."),
        ("other.sqlite", "it has no threads of LangGraph"),
        ("cut.sqlite", "SQLite cannot read cut.sqlite: database disk image is malformed."),
        ("会话.sqlite --thread nobody", "has no thread 'nobody'"),
        ("会话.sqlite --thread ann --newest 1", "--thread names one thread"),
        ("会话.sqlite --since Monday", "since must be a date or a time"),
        ("会话.sqlite --app missing.py:graph", "There is no file missing.py"),
        ("会话.sqlite --out 会话.sqlite", "end the name '会话.sqlite' with .html"),
        ("postgresql://ann:sesame@localhost/db", "does not connect to a database server"),
    ],
)
def test_a_wrong_or_damaged_file_gets_its_cause(database, arguments, cause):
    Path("empty").touch()
    Path("notes.txt").write_bytes("会话".encode("gbk"))
    Path("other.json").write_bytes(b"{}")
    Path("cut.sqlite").write_bytes(Path(database).read_bytes()[:9000])
    with closing(sqlite3.connect("other.sqlite")) as connection:
        connection.execute("CREATE TABLE orders (id)")
    result = kit("show", "--out", "page.html", *arguments.split())
    assert (result.exit_code, Path("page.html").exists()) == (2, False)
    assert cause in result.stderr
    assert "sesame" not in result.stderr


def test_diagnose_lists_the_findings_of_a_database_with_their_threads():
    with SqliteSaver.from_conn_string("threads.sqlite") as saver:
        app = chain(inner=counter(1).compile()).compile(checkpointer=saver)
        app.invoke({"n": 0, "log": ["old"]}, THREAD)
    result = kit("diagnose", "threads.sqlite")
    assert result.exit_code == 1
    assert "Threads with this: 1, such as '1'." in result.stdout
    (found,) = json.loads(kit("diagnose", "threads.sqlite", "--json").stdout)["results"][0][
        "findings"
    ]
    assert (found["code"], found["threads"]) == ("duplicated_items", ["1"])
