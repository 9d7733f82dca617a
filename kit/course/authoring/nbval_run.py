"""Run a lesson under strict nbval, move its controls, and run it again with the solutions.

Starting a kernel is the slow part, so the three runs are one long notebook.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from typing import NamedTuple
from xml.etree import ElementTree

from nbformat import NotebookNode, v4

from kit.catalog.cells import exercise_cells
from kit.catalog.course import Course
from kit.course.authoring.lesson_copy import CELL_SECONDS, lesson_copy
from kit.course.notebooks import code_cells, filled_in, name_of, read_notebook, write_notebook
from kit.text.translation import ENGLISH

DRIVE = "from kit.view.drive import drive_explorers\ndrive_explorers()"
FORGET = "%reset -f"
PYTEST = (
    "from kit.course.quick_start import skip_iri_grammar; skip_iri_grammar(); "
    "import pytest; raise SystemExit(pytest.main())"
)
DETAIL_LINES = 25


class _PlannedCell(NamedTuple):
    cell: NotebookNode
    failure: str  # What it means if this cell fails.


def run_with_nbval(lesson: Path, course: Course) -> Iterator[str]:
    """Describe the first cell that fails, if one does. The cells after it are not run."""
    notebook = read_notebook(lesson)
    plan = list(_plan(notebook, lesson, course))
    notebook.cells = [planned.cell for planned in plan]
    with lesson_copy(course) as (folder, environment):
        write_notebook(folder / lesson.name, notebook)
        report = _nbval(folder / lesson.name, environment)
    if isinstance(report, str):
        yield f"nbval could not run.\n{_details(report)}"
        return
    for planned, result in zip(plan, report, strict=False):
        for fault in [*result.iter("failure"), *result.iter("error")]:
            yield f"{planned.failure}\n{_details(fault.text or '')}"


def _plan(notebook: NotebookNode, lesson: Path, course: Course) -> Iterator[_PlannedCell]:
    advice = f"Fix it or, if the change is meant, run `kit refresh {lesson.stem}`."
    for cell in code_cells(notebook):
        yield _PlannedCell(cell, f"{name_of(cell)} does not give its stored output. {advice}")
    yield _PlannedCell(
        _cell_without_output(DRIVE), "Moving an explorer's controls raised an error."
    )
    # A translation has the same code, so the solutions are tried only in English.
    if course.language == ENGLISH and any(exercise_cells(notebook)):
        yield _PlannedCell(_cell_without_output(FORGET), "The kernel could not be cleared.")
        for cell in code_cells(filled_in(notebook, lambda name: course.exercise(name).solution)):
            failure = f"{name_of(cell)} fails once the solutions are filled in."
            yield _PlannedCell(_cell_without_output(cell.source, metadata=cell.metadata), failure)


def _cell_without_output(source: str, **fields: object) -> NotebookNode:
    """A cell with no stored output. nbval reports its errors, but compares no output."""
    cell: NotebookNode = v4.new_code_cell(source, **fields)  # type: ignore[no-untyped-call]
    return cell


def _nbval(notebook: Path, environment: dict[str, str]) -> list[ElementTree.Element] | str:
    """A test case for each cell that ran, or what pytest printed if it got no further."""
    report = notebook.with_name(".report.xml")
    command = [sys.executable, "-c", PYTEST, "-p", "nbval.plugin", "--nbval", notebook.name]
    options = [f"--nbval-cell-timeout={CELL_SECONDS}", f"--junitxml={report}", "--color=no", "-x"]
    ours_only = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}
    pytest = subprocess.run(
        [*command, *options, "--confcutdir=."],
        cwd=notebook.parent,
        env=environment | ours_only,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if pytest.returncode not in (0, 1) or not report.exists():
        return (pytest.stdout + pytest.stderr).decode("utf-8", errors="replace")
    return list(ElementTree.parse(report).iter("testcase"))


def _details(text: str) -> str:
    """The end of nbval's report, without the cell's source and a traceback's colours."""
    text = re.sub(r"#x1B\[[\d;]*m", "", text.split("\nTraceback:\n")[-1])
    lines = [line for line in text.splitlines() if line.strip()]
    return indent("\n".join(lines[-DETAIL_LINES:]), "  ")
