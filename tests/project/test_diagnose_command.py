import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kit.cli import app
from tests.diagnosis.graphs import wire

APP = """
from typing import TypedDict
from {engine} import END, START, StateGraph

class State(TypedDict):
    text: str

builder = StateGraph(State).add_node("读", lambda state: None).add_edge(START, "读")
faulty = StateGraph(State).add_node("读", lambda state: None).add_edge(START, "读").compile()
builder.add_edge("读", END)
graph = builder.compile()
"""
FACTORIES = """
from contextlib import asynccontextmanager, contextmanager

def plain(model="small"):
    return faulty
def with_config(config):
    return config["configurable"].get("graph", faulty)
async def asynchronous(config):
    return faulty
@contextmanager
def managed():
    yield faulty
@asynccontextmanager
async def async_managed(config):
    yield faulty
def node(state):
    raise AssertionError("A node ran.")
"""
KIT_APP = APP.format(engine="kit")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "我的 项目").mkdir()
    monkeypatch.chdir(tmp_path / "我的 项目")


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8-sig", newline="\r\n")


def diagnose(*arguments):
    return CliRunner().invoke(app, ["diagnose", *arguments], catch_exceptions=False)


def test_the_status_says_whether_there_are_findings():
    write({"app.py": KIT_APP})
    for name in ("graph", "builder"):
        result = diagnose(f"app.py:{name}")
        assert (result.exit_code, result.stdout) == (0, f"app.py:{name}: no findings\n")
    result = diagnose("app.py:faulty")
    assert result.exit_code == 1
    assert result.stdout.startswith("app.py:faulty: 1 finding\n  dead_end at 读: No edge leaves")


def test_a_notice_is_listed_only_on_request_and_never_changes_the_status():
    write({"app.py": APP.format(engine="langgraph.graph")})
    result = diagnose("app.py:faulty")
    assert (result.exit_code, result.stdout) == (0, "app.py:faulty: no findings\n")
    result = diagnose("app.py:faulty", "--notices")
    assert result.exit_code == 0
    assert result.stdout.startswith(
        "app.py:faulty: no findings, 1 notice\n  dead_end at 读 (notice): No edge leaves"
    )
    [only] = json.loads(diagnose("app.py:faulty", "--notices", "--json").stdout)["results"]
    assert (only["findings"], [each["code"] for each in only["notices"]]) == ([], ["dead_end"])


def test_a_run_that_failed_is_said_to_have_failed():
    wire("START>a", routers=[("a", lambda state: 1 / 0)]).run({}).save("run.json")
    summary, failure = diagnose("run.json").stdout.splitlines()
    assert summary == "run.json: the run failed, no findings"
    assert failure == "  The router after 'a' raised ZeroDivisionError: division by zero"
    [only] = json.loads(diagnose("run.json", "--json").stdout)["results"]
    assert only["failure"] == failure.strip()


@pytest.mark.parametrize(
    "name", ["plain", "with_config", "asynchronous", "managed", "async_managed"]
)
def test_a_function_that_makes_a_graph_is_called(name):
    write({"app.py": KIT_APP + FACTORIES})
    assert "dead_end at 读" in diagnose(f"app.py:{name}").stdout


@pytest.mark.parametrize(
    "target", ["src/shop/main.py:graph", "shop.main:graph", "bots/json.py:graph", "bots.a:graph"]
)
def test_an_app_can_import_the_files_beside_it(target):
    write({"src/shop/__init__.py": "", "src/shop/parts.py": KIT_APP, "bots/a.py": KIT_APP})
    write({"src/shop/main.py": "from .parts import graph", "bots/json.py": "from a import graph"})
    assert diagnose(target).stdout == f"{target}: no findings\n"


def test_what_an_app_prints_stays_out_of_the_json():
    write({"app.py": f"print('Starting')\n{KIT_APP}\nif __name__ == '__main__': exit(9)"})
    result = diagnose("app.py:faulty", "--json")
    [only] = json.loads(result.stdout)["results"]
    assert only["findings"][0].pop("message").startswith("No edge leaves '读'")
    finding = {"code": "dead_end", "node": "读", "within": [], "step": None}
    nothing_else = {"notices": [], "failure": None, "error": None}
    assert only == {"name": "app.py:faulty", "findings": [finding], **nothing_else}
    assert (result.exit_code, result.stderr) == (1, "Starting\n")


@pytest.mark.parametrize("target", ["app", "app/langgraph.json"])
def test_every_graph_of_a_manifest_is_diagnosed_even_if_one_fails(target):
    graphs = {"a": "./a/main.py:it", "gone": "./c.py:it", "b": {"path": "./b/main.py:it"}}
    write({"app/langgraph.json": json.dumps({"dependencies": ["./lib", "x"], "graphs": graphs})})
    write({"app/lib/base.py": KIT_APP})
    for folder, name in [("a", "graph"), ("b", "faulty")]:
        write({f"app/{folder}/main.py": "from choice import it"})
        write({f"app/{folder}/choice.py": f"from base import {name} as it"})
    result = diagnose(target)
    assert result.stdout.splitlines()[:2] == ["a: no findings", "b: 1 finding"]
    assert result.stderr.startswith("gone: There is no file")
    assert result.exit_code == 2


def test_a_saved_run_is_diagnosed():
    shutil.copy(Path(__file__).parents[1] / "record/format_1.json", "run.json")
    result = diagnose("run.json")
    assert result.exit_code == 1
    assert result.stdout.startswith(
        "run.json: the run failed, 2 findings\n"
        "  'pay' raised ZeroDivisionError: division by zero\n  unknown_key at take:"
    )


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("app.py", "such as app.py:graph"),
        ("app.py:grahp", "app.py has no variable 'grahp'. Did you mean 'graph'?"),
        ("app.py:START", "diagnose takes a compiled graph or a run, not a str."),
        ("app.py:node", "The function node needs 'state', so it was not called."),
        ("gone.py:graph", "There is no file gone.py."),
        ("gone:graph", "No module named 'gone'."),
        ("gone.json", "Cannot read gone.json"),
        ("raises.py:graph", "failed at line 2 of raises.py. KeyError: 'API_KEY'."),
        ("exits.py:graph", "failed at line 1 of exits.py. SystemExit: 0."),
        ("typo.py:graph", "SyntaxError"),
        ("other.json", "other.json is not a saved run."),
        ("empty.json", "empty.json lists no graph."),
        (".", "langgraph.json is not a JSON object"),
    ],
)
def test_a_wrong_target_gets_one_line_and_status_2(target, words):
    write({"app.py": KIT_APP + FACTORIES, "raises.py": "\n{}['API_KEY']", "typo.py": "def"})
    write({"exits.py": "raise SystemExit(0)", "other.json": "{}", "langgraph.json": "{,"})
    write({"empty.json": '{"graphs": []}'})
    result = diagnose(target)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert words in line
    assert json.loads(diagnose(target, "--json").stdout)["results"][0]["error"] == line


@pytest.mark.parametrize(
    ("ignored", "status"),
    [("dead_end", 0), ("dead_end:读", 0), ("dead_end:other", 1), ("unreachable_node", 1)],
)
def test_a_finding_can_be_ignored_by_its_code_and_its_node(ignored, status):
    write({"app.py": KIT_APP})
    result = diagnose("app.py:faulty", "--ignore", "step_limit", "--ignore", ignored)
    assert (result.exit_code, "dead_end" in result.stdout) == (status, bool(status))


def test_an_unknown_code_to_ignore_is_refused():
    result = diagnose("app.py:faulty", "--ignore", "deadend")
    assert (result.exit_code, "Did you mean 'dead_end'?" in result.stderr) == (2, True)


SERVER_FACTORIES = """
import functools
from contextlib import asynccontextmanager
from langchain_core.runnables import RunnableConfig
from langgraph_sdk.runtime import ServerRuntime

def with_runtime(rt: ServerRuntime):
    assert rt.execution_runtime is None and rt.store.get(("a",), "b") is None
    return builder.compile(store=rt.store)
@asynccontextmanager
async def with_both(runtime: "ServerRuntime[dict]", settings):
    yield settings["configurable"].get(runtime.access_context, graph)
def with_dict(cfg: dict):
    return cfg["configurable"].get("graph", builder)
def with_optional(config: RunnableConfig = None):
    return config["configurable"].get("graph", builder)
cached = functools.lru_cache(lambda: graph)
bound = functools.partial(lambda model, c: graph, "small")
def needs_more(model, tools):
    raise AssertionError("It was called.")
"""


def test_a_manifest_may_list_each_kind_of_factory_that_the_server_accepts():
    names = ["with_runtime", "with_both", "with_dict", "with_optional", "cached", "bound"]
    graphs = {name: f"./app.py:{name}" for name in [*names, "needs_more"]}
    graphs |= {"web": "./src/agent.ts:graph", "bare": "./app:graph"}
    source = APP.format(engine="langgraph.graph") + SERVER_FACTORIES
    write({"app.py": source, "langgraph.json": json.dumps({"graphs": graphs})})
    result = diagnose(".")
    assert result.stdout.splitlines() == [f"{name}: no findings" for name in names]
    assert result.stderr.splitlines() == [
        "needs_more: The function needs_more needs 'model' and 'tools', so it was not called. "
        "Name a graph, or a function that makes one from a config, a runtime or nothing.",
        "web: ./src/agent.ts is JavaScript or TypeScript, and the kit reads only Python. "
        "To diagnose a Python graph of this project, name it, such as app.py:graph.",
        "bare: ./app is not a Python file. Give a path that ends in .py.",
    ]
    for name in ("with_runtime", "with_dict", "cached"):
        assert diagnose(f"app.py:{name}").exit_code == 0
