"""On a LangGraph that the kit cannot read, it says so, and gives no wrong picture or verdict."""

import tomllib
from pathlib import Path

import pytest
from langgraph.graph import START, MessagesState, StateGraph

from kit import draw, observe
from kit.catalog.course import read_course
from kit.grading.grader import grade
from kit.runners.frameworks import FRAMEWORKS, LANGGRAPH

APP = StateGraph(MessagesState).add_node("a", lambda state: {}).add_edge(START, "a").compile()
PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"


def test_the_supported_versions_are_the_declared_ones():
    project = tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["project"]
    declared = {each for extra in project["optional-dependencies"].values() for each in extra}
    assert {str(each.versions) for each in FRAMEWORKS if each.versions} <= declared


@pytest.mark.parametrize("installed", ["1.2.0", "1.10.3", "1.4.0a1"])
def test_a_supported_version_is_accepted(monkeypatch, installed):
    monkeypatch.setitem(vars(LANGGRAPH.versions), "installed", installed)
    assert observe(APP, {"messages": []}).outcome == "finished"


@pytest.mark.parametrize("installed", ["0.6.11", "1.1.9", "2.3.0rc1"])
def test_another_version_is_named_and_nothing_is_graded_on_it(monkeypatch, installed):
    monkeypatch.setitem(vars(LANGGRAPH.versions), "installed", installed)
    for look in (draw, lambda app: observe(app, {"messages": []})):
        with pytest.raises(ImportError, match=f"LangGraph {installed}. It needs `langgraph>=1.2"):
            look(APP)
    exercise = next(each for each in read_course().exercises.values() if "langgraph" in each.needs)
    verdict = grade(exercise, exercise.solution)
    assert verdict.verdict == "could_not_grade"
    assert "needs `langgraph>=1.2,<2`, which is not installed" in verdict.cause
