"""The final lesson: its cases differ in kind, and a learner can explore each of them."""

import ast
import re
import runpy

import pytest

from kit import diagnose
from kit.catalog.course import read_course
from kit.course.notebooks import code_cells, read_notebook
from kit.grading.answer import Answer
from kit.grading.cases import Failure

COURSE = read_course()
[LESSON] = COURSE.select_lessons(["18_the_final"])
CASES = [COURSE.exercise(name) for name in LESSON.exercises]
CELLS = [cell.source for cell in code_cells(read_notebook(LESSON.path))]


def failing_run(case):
    """The run with which the checks refuse the starter."""
    names = runpy.run_path(str(case.folder / "starter.py"))
    with pytest.raises(Failure) as refusal:
        runpy.run_path(str(case.checks_file))["check"](Answer(names, case.needs))
    return refusal.value.evidence.run


def half_fixes(case):
    """A known mistake whose name begins with `leaves_` fixes all the bugs except one."""
    return [mistake.source for mistake in case.mistakes if mistake.name.startswith("leaves_")]


def lines_of(source):
    return set(ast.unparse(ast.parse(source)).splitlines())


def test_there_are_eight_cases_with_neutral_names_and_an_explanation():
    assert len(CASES) >= 8
    assert [case.name for case in CASES] == [f"case_{n}" for n in range(1, len(CASES) + 1)]
    assert all("How you could find" in case.explanation for case in CASES)


def test_three_cases_are_on_langgraph_and_they_come_last():
    on_langgraph = [bool(case.needs) for case in CASES]
    assert sum(on_langgraph) >= 3
    assert on_langgraph == sorted(on_langgraph)


def test_two_cases_have_two_bugs():
    with_two = [case for case in CASES if len(half_fixes(case)) >= 2]
    assert len(with_two) >= 2
    for case in with_two:
        right = lines_of(case.solution)
        first, second = (lines_of(source) - right for source in half_fixes(case))
        assert first.isdisjoint(second)
        assert first | second == lines_of(case.starter) - right


@pytest.mark.slow
def test_three_cases_have_no_finding_and_one_is_a_conversation():
    pytest.importorskip("langgraph")
    runs = [failing_run(case) for case in CASES]
    assert sum(not diagnose(run) for run in runs) >= 3
    conversations = [run.state.get("messages", []) for run in runs]
    assert max(sum(each.type == "human" for each in said) for said in conversations) >= 2


def test_no_cell_or_first_hint_names_a_finding_and_no_explanation_is_stored():
    stored = LESSON.path.read_text(encoding="utf-8")
    manual = (COURSE.root / "docs/findings.md").read_text(encoding="utf-8")
    codes = re.findall(r"^\| `(\w+_\w+)`", manual, flags=re.MULTILINE)
    texts = [cell.source for cell in read_notebook(LESSON.path).cells]
    texts += [case.hints[0] for case in CASES]
    assert "join_ran_twice" in codes
    assert [code for code in codes for text in texts if code in text] == []
    assert "How you could find" not in stored


@pytest.mark.slow
@pytest.mark.parametrize("version", ["starter", "solution"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_line_below_a_case_explores_its_graph(case, version):
    names = {}
    exec(CELLS[0].removeprefix("%load_ext kit"), names)
    if case.needs:
        pytest.importorskip("langgraph")
        exec(next(cell for cell in CELLS if "def says" in cell), names)
    exec(getattr(case, version), names)
    place = next(n for n, cell in enumerate(CELLS) if cell.startswith(f"%%exercise {case.name}\n"))
    explorer = eval(CELLS[place + 1].removeprefix("# "), names)
    assert explorer.run.outcome in ("finished", "paused")
