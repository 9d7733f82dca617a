"""How long a lesson takes, by the method that docs/lessons.md states."""

import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from kit.catalog.cells import parse_exercise_cell
from kit.catalog.course import Course
from kit.course.notebooks import read_notebook

WORDS_A_MINUTE, LINES_A_MINUTE = 180, 12
QUESTION, EXPLORER, EXERCISE = 1, 4, 8  # The minutes for each. A whole quiz is three questions.
OPTIONAL = "optional"  # The tag of a cell whose heading starts a section outside the core.

_HEADING = re.compile(r"(#+) ")
_NOT_READ = re.compile(r"<details>.*?</details>|(?<=\])\([^)]*\)", re.DOTALL)
# A row of a table that links to a lesson, and ends with two numbers: its core and the whole.
_ROW = re.compile(
    r"^(\|[^|\n]*\]\(([^)#]+\.ipynb)\).*\|) *(\d+|{core}) *\| *(\d+|{whole}) *\|$", re.MULTILINE
)


class Minutes(NamedTuple):
    core: int
    whole: int


def minutes_of(lesson: Path) -> Minutes:
    cells = [(_cell_minutes(cell), is_core) for cell, is_core in _cells(read_notebook(lesson))]
    core = sum(minutes for minutes, is_core in cells if is_core)
    return Minutes(math.ceil(core), math.ceil(sum(minutes for minutes, _ in cells)))


def with_true_minutes(markdown: str, course: Course) -> str:
    """The text, with today's minutes in each row of a table that gives a lesson's minutes."""
    return _with_last_cells(markdown, course, minutes_of)


def without_minutes(markdown: str, course: Course) -> str:
    """The text for a translator, which stays the same when a lesson's minutes change."""
    return _with_last_cells(markdown, course, lambda _: ("{core}", "{whole}"))


def _with_last_cells(
    markdown: str, course: Course, cells_for: Callable[[Path], tuple[object, object]]
) -> str:
    lessons = {lesson.file: lesson.path for lesson in course.lessons}

    def corrected(row: re.Match[str]) -> str:
        if (lesson := lessons.get(Path(row[2]).name)) is None:
            return row[0]
        core, whole = cells_for(lesson)
        return f"{row[1]} {core} | {whole} |"

    return _ROW.sub(corrected, markdown)


def _cells(notebook: NotebookNode) -> Iterator[tuple[NotebookNode, bool]]:
    """Each cell, and whether it is in the core. A section ends at a heading of its own level."""
    optional_level = None
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and (heading := _HEADING.match(cell.source)):
            level = len(heading[1])
            if optional_level is None or level <= optional_level:
                optional_level = level if OPTIONAL in cell.metadata.get("tags", []) else None
        yield cell, optional_level is None


def _cell_minutes(cell: NotebookNode) -> float:
    source: str = cell.source
    if cell.cell_type == "markdown":
        words = [word for word in _NOT_READ.sub("", source).split() if re.search(r"\w", word)]
        return len(words) / WORDS_A_MINUTE
    if parse_exercise_cell(source):
        return EXERCISE
    if source.startswith("%quiz"):
        return QUESTION if "/" in source else 3 * QUESTION
    is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    lines = 0 if is_folded else sum(bool(line.strip()) for line in source.splitlines())
    explorers = len(re.findall(r"\bexplore\(", source))
    return lines / LINES_A_MINUTE + EXPLORER * explorers + QUESTION * source.startswith("%%predict")
