"""`kit verify` fails for each thing that it promises to prove, and says what to fix."""

import pytest
from nbformat.v4 import new_code_cell, new_output

from kit.catalog.course import read_course
from kit.course.authoring.links import broken_links
from kit.course.saving import WIDGET_VIEW
from tests.course.tiny import (
    MISTAKES,
    RIGHT,
    STARTER,
    TRIPLE,
    add_exercise,
    fork,
    kit,
    write,
    write_notebook,
)

EXPLORER = """
from typing import TypedDict
from kit import START, StateGraph, explore

class State(TypedDict):
    paid: bool

def build(node):
    builder = StateGraph(State)
    builder.add_node("pay", node)
    builder.add_edge(START, "pay")
    return builder.compile()

graph = build(lambda state: {"paid": 1 / state["paid"] > 0})
"""
EXPLORE = "explorer = explore(graph, {'paid': True})"

BROKEN_EXERCISES = {
    "starter_passes": {"starter.py": RIGHT},
    "wrong_solution": {"solution.py": RIGHT + "double = abs\n"},
    "wrong_alternative": {"alternative.py": TRIPLE, "hints.md": "Only one."},
    "copied": {"alternative.py": RIGHT, "mistakes.toml": ""},
    "mistake_passes": {"mistakes.toml": MISTAKES.replace("* 3", "+ 5")},
    "other_message": {"mistakes.toml": MISTAKES.replace("too large", "too odd")},
    "shared_message": {"mistakes.toml": MISTAKES.replace(" large", "").replace(" small", "")},
    "unfinished": {"alternative.py": None},
}
PROBLEMS = [
    "01_output.ipynb: The cell `print(1 + 1)` does not give its stored output. Fix it or, if the "
    "change is meant, run `kit refresh 01_output`.",
    "01_output.ipynb: The cell `x = 1` has no stored output. Run `kit refresh 01_output`.",
    '01_output.ipynb: It stores a live widget, which opens as "model not found".',
    "01_output.ipynb: The link to 99_gone.ipynb leads to no file.",
    "02_control.ipynb: Moving an explorer's controls raised an error.",
    "With paid=False the run failed",
    "03_solved.ipynb: The cell `%%exercise double` differs from its starter.py.",
    "03_solved.ipynb: The cell `assert double(1) == 1` fails once the solutions are filled in.",
    "04_unknown.ipynb: There is no exercise 'duoble'.",
    "05_damaged.ipynb: 05_damaged.ipynb is damaged, or is not a notebook.",
    "starter_passes: The starter passes.",
    "starter_passes: The lessons have 0 `%%exercise starter_passes` cells. Give it exactly one.",
    "wrong_solution: solution.py does not pass. Fix it or the checks.\n  Not yet: wrong_solution",
    "wrong_alternative: alternative.py does not pass.",
    "wrong_alternative: hints.md has 1 parts. Write two or three",
    "copied: alternative.py is a copy of solution.py.",
    "copied: mistakes.toml needs at least two known mistakes.",
    "mistake_passes: The mistake 'triple' passes. Add a check that catches it.",
    "other_message: The mistake 'triple' should fail with 'too odd'.",
    "shared_message: The mistake 'halve' has no message of its own.",
    "unfinished: solutions/unfinished/alternative.py is missing. Add it.",
]


def ran(source, *outputs, **metadata):
    return new_code_cell(source, execution_count=1, outputs=list(outputs), metadata=metadata)


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    root = fork(tmp_path_factory.mktemp("broken"))
    add_exercise(root, "double")
    for name, changes in BROKEN_EXERCISES.items():
        add_exercise(root, name, changes)
    widget = new_output("display_data", {WIDGET_VIEW: {"model_id": "1"}})
    lessons = {
        "01_output": [
            "# One\n[Next](99_gone.ipynb)",
            ran("print(1 + 1)", new_output("stream", text="3\n")),
            "x = 1",
            ran("slider", widget),
        ],
        "02_control": [ran(EXPLORER), ran(EXPLORE), ran("graph = build(dict)"), ran(EXPLORE)],
        "03_solved": [
            ran("%load_ext kit"),
            ran(f"%%exercise double\n# Stale.\n{STARTER}", tags=["nbval-ignore-output"]),
            ran("assert double(1) == 1"),
        ],
        "04_unknown": ["%%exercise duoble\n"],
    }
    for name, cells in lessons.items():
        write_notebook(root / f"notebooks/{name}.ipynb", *cells)
    write(root / "notebooks/05_damaged.ipynb", "{")
    return root


@pytest.mark.slow
def test_every_fault_is_named_with_its_fix(broken):
    result = kit(broken, "verify")
    assert [problem for problem in PROBLEMS if problem not in result.stdout] == [], result
    assert "\ndouble:" not in result.stdout
    assert result.returncode == 1


@pytest.mark.slow
def test_one_lesson_is_proved_alone(broken):
    result = kit(broken, "verify", "4")
    assert result.stdout.endswith("\n\nLessons: 1. Exercises: 0. Problems: 1.\n")


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("[a](02_第二%20课.ipynb#The-why-panel) [b](#One) [c](https://example.org/x)", None),
        ("`nodes[name](state)` is code", None),
        ("![a](gone.png)", "The link to gone.png leads to no file."),
        ("[a](02_第二%20课.ipynb#Gone)", "The link to 02_第二 课.ipynb#Gone leads to no heading."),
        ("[a](../README.md)", "The link to ../README.md leaves notebooks/"),
    ],
)
def test_links(tmp_path, markdown, words):
    write(tmp_path / "README.md", "")
    write_notebook(tmp_path / "notebooks/01.ipynb", f"# One\n{markdown}")
    write_notebook(tmp_path / "notebooks/02_第二 课.ipynb", "# Two\n## The `why` panel")
    found = list(broken_links(tmp_path / "notebooks/01.ipynb", read_course(tmp_path)))
    assert [words in problem for problem in found] == ([True] if words else [])
