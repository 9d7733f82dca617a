"""Exercises that declare that they need LangGraph."""

import sys

import pytest
from langgraph.graph import START, MessagesState, StateGraph

from kit.catalog.errors import CourseError
from kit.grading.grader import grade
from kit.grading.limits import MEGABYTE, Limits
from kit.grading.trials import try_graph
from tests.grading.courses import RIGHT, small_exercise

CHECKS = """
from langgraph.checkpoint.memory import InMemorySaver
from kit.grading.trials import try_graph

def check(answer):
    graph = answer.build(InMemorySaver(), nodes=["count"])
    thread = {"configurable": {"thread_id": "1"}}
    for total in [5, 10]:
        trial = try_graph(graph, {"total": 0}, config=thread, context={"step": 5}, path=["count"])
        trial.require_path("Count once.")
        trial.require_state({"total": total}, "The total must carry over.")
"""
SOLUTION = """
from operator import add
from typing import Annotated, TypedDict
from langgraph.graph import START, StateGraph

class State(TypedDict):
    total: Annotated[int, add]

def count(state, runtime):
    return {"total": runtime.context["step"]}

def build(saver):
    return StateGraph(State).add_node(count).add_edge(START, "count").compile(saver)
"""


def needing(root, needs='["langgraph"]', **files):
    exercise = small_exercise(root, **files)
    (exercise.folder / "exercise.toml").write_text(f"version = 1\nneeds = {needs}", "utf-8")
    return exercise


@pytest.mark.slow
@pytest.mark.parametrize("platform", sorted({sys.platform, "darwin"}))
def test_the_import_is_not_counted_but_the_answer_is(tmp_path, monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    exercise = needing(tmp_path)
    limits = Limits(cpu_seconds=0.4, memory_bytes=30 * MEGABYTE)
    assert grade(exercise, f"import langgraph.graph\n{RIGHT}", limits=limits).verdict == "passed"
    verdict = grade(exercise, f"kept = 'x' * 50_000_000\n{RIGHT}", limits=limits)
    assert verdict.coded_cause.id == "memory_limit"


@pytest.mark.slow
def test_a_graph_is_tried_with_its_thread_and_its_context(tmp_path):
    exercise = needing(tmp_path, checks=CHECKS)
    assert grade(exercise, SOLUTION).verdict == "passed"
    verdict = grade(exercise, SOLUTION.replace("compile(saver)", "compile()"))
    assert verdict.cause == "The total must carry over."
    verdict = grade(exercise, SOLUTION.replace('context["step"]', 'context["size"]'))
    assert verdict.message.endswith("KeyError: 'size'")


@pytest.mark.slow
def test_answers_share_nothing(tmp_path):
    exercise = needing(tmp_path)
    source = (
        "import langgraph.graph, os, tempfile\n"
        "print(hasattr(langgraph.graph, 'mark'), os.path.samefile(tempfile.gettempdir(), '.'))\n"
        "langgraph.graph.mark = 1 / (setattr(langgraph.graph, 'mark', 1) or 0)"
    )
    assert grade(exercise, "import os; os._exit(0)").coded_cause.id == "crashed"
    assert [grade(exercise, source).printed for _ in range(2)] == ["False True"] * 2


@pytest.mark.parametrize(
    ("absent", "name"), [("langgraph.graph", "LangGraph"), ("langchain", "LangChain")]
)
def test_without_the_package_it_cannot_be_graded(tmp_path, monkeypatch, absent, name):
    monkeypatch.setitem(sys.modules, absent, None)
    verdict = grade(needing(tmp_path, '["langchain"]'), "wrong")
    assert verdict.verdict == "could_not_grade"
    assert f"needs {name}" in verdict.cause
    assert 'pip install ".[langgraph]"' in verdict.cause


def test_an_unknown_need_is_refused(tmp_path):
    with pytest.raises(CourseError, match=r"Fix exercises/small/exercise\.toml.*'langchain'"):
        grade(needing(tmp_path, '["numpy"]'), RIGHT)


def test_a_verdict_shows_an_error_handler_after_the_node_that_failed():
    builder = StateGraph(MessagesState).add_edge(START, "pay")
    builder.add_node("pay", lambda state: 1 / 0, error_handler=lambda state: {})
    trial = try_graph(builder.compile(), {"messages": []}, path=[["__error_handler__pay", "pay"]])
    evidence = trial.evidence()
    assert evidence.path == evidence.expected_path == ["pay + __error_handler__pay"]
