"""The two finals: their cases differ in kind, and a learner can explore each of them."""

import ast
import re
import runpy

import pytest

from kit import diagnose, observe
from kit.catalog.course import read_course
from kit.course.notebooks import code_cells, read_notebook
from kit.grading.answer import Answer
from kit.grading.cases import Failure

COURSE = read_course()
FIRST, SECOND = COURSE.select_lessons(["18_the_final", "22_the_second_final"])
CASES = [COURSE.exercise(name) for name in FIRST.exercises]
AGENTS = [COURSE.exercise(name) for name in SECOND.exercises]


def cells_of(lesson):
    return [cell.source for cell in code_cells(read_notebook(lesson.path))]


def failing_run(case):
    """The run with which the checks refuse the starter."""
    names = runpy.run_path(str(case.folder / "starter.py"))
    with pytest.raises(Failure) as refusal:
        runpy.run_path(str(case.checks_file))["check"](Answer(names, case.needs))
    return refusal.value.evidence.run


def half_fixes(case):
    """A known mistake whose name begins with `leaves_` fixes all the bugs except one."""
    return [mistake.source for mistake in case.mistakes if mistake.name.startswith("leaves_")]


def line_below(case, cells):
    place = next(n for n, cell in enumerate(cells) if cell.startswith(f"%%exercise {case.name}\n"))
    return cells[place + 1].removeprefix("# ")


def lines_of(source):
    return set(ast.unparse(ast.parse(source)).splitlines())


def test_the_cases_have_neutral_names_and_an_explanation():
    assert len(CASES) >= 8
    assert len(AGENTS) >= 6
    for number, case in enumerate(CASES + AGENTS, 1):
        assert case.name == f"case_{number}"
        assert "How you could find" in case.explanation


def test_three_cases_are_on_langgraph_and_they_come_last():
    on_langgraph = [bool(case.needs) for case in CASES]
    assert sum(on_langgraph) >= 3
    assert on_langgraph == sorted(on_langgraph)


@pytest.mark.parametrize("cases", [CASES, AGENTS], ids=["first", "second"])
def test_two_cases_have_two_bugs(cases):
    with_two = [case for case in cases if len(half_fixes(case)) >= 2]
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


@pytest.mark.parametrize("lesson", [FIRST, SECOND], ids=["first", "second"])
def test_no_cell_or_first_hint_names_a_finding_and_no_explanation_is_stored(lesson):
    stored = lesson.path.read_text(encoding="utf-8")
    manual = (COURSE.root / "docs/findings.md").read_text(encoding="utf-8")
    codes = re.findall(r"^\| `(\w+_\w+)`", manual, flags=re.MULTILINE)
    texts = [cell.source for cell in read_notebook(lesson.path).cells]
    texts += [COURSE.exercise(name).hints[0] for name in lesson.exercises]
    assert "join_ran_twice" in codes
    assert [code for code in codes for text in texts if code in text] == []
    assert "How you could find" not in stored


@pytest.mark.slow
@pytest.mark.parametrize("version", ["starter", "solution"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_line_below_a_case_explores_its_graph(case, version):
    names, cells = {}, cells_of(FIRST)
    exec(cells[0].removeprefix("%load_ext kit"), names)
    if case.needs:
        pytest.importorskip("langgraph")
        exec(next(cell for cell in cells if "def says" in cell), names)
    exec(getattr(case, version), names)
    explorer = eval(line_below(case, cells), names)
    assert explorer.run.outcome in ("finished", "paused")


# What the user sent and answered, then the last message, and the codes that are reported.
COMPLAINTS = {
    "case_9": ([["What happens if I erase the wedding album?"]], "It is gone.", set()),
    "case_10": ([["My car stopped."]], "We are busy. Please try again.", {"handoff_swallowed"}),
    "case_11": ([["Leeks!"], ["order", "not yet"]], "It is on its way.", {"clear_ignored"}),
    "case_12": (
        [["Wash and mend it."], ["Hello?"]],
        "Hello?",
        {"handoff_dropped_work", "unanswered_tool_call"},
    ),
    "case_13": ([["Pine?"]] * 3 + [["Eagle or Lake?"]], "6 beds. 6 beds.", set()),
    "case_14": (
        [["The van.", "yes"], ["The taxi and the bus.", "yes", "yes"]],
        "Bought. Bought.",
        {"error_caught", "repeated_on_resume"},
    ),
}


def test_two_agents_have_no_finding_and_no_notice():
    assert sum(not COMPLAINTS[case.name][2] for case in AGENTS) >= 2


@pytest.mark.slow
@pytest.mark.parametrize("version", ["starter", "solution"])
@pytest.mark.parametrize("case", AGENTS, ids=lambda case: case.name)
def test_a_complaint_can_be_repeated_until_the_agent_is_fixed(case, version, monkeypatch):
    pytest.importorskip("langchain")
    monkeypatch.syspath_prepend(SECOND.path.parent)
    names, cells = {}, cells_of(SECOND)
    exec(cells[0].removeprefix("%load_ext kit") + "\n" + cells[1], names)
    exec(getattr(case, version), names)
    line = line_below(case, cells)
    assert eval(line, names).run.outcome in ("finished", "paused")

    app = eval(line, names | {"explore": lambda app, *_, **__: app})
    turns, reply, codes = COMPLAINTS[case.name]
    reported = set()
    for text, *answers in turns:
        run = observe(app, names["says"](text), {"configurable": {"thread_id": "user"}})
        for answer in answers:
            run = run.resume(answer)
        reported |= {finding.code for finding in diagnose(run, notices=True)}
        if version == "solution":
            assert diagnose(run) == []
    if version == "starter":
        assert (run.state["messages"][-1].text, reported) == (reply, codes)
    else:
        assert run.outcome in ("finished", "paused")
        assert (run.state["messages"][-1].text, reported) != (reply, codes)
