"""Read the exercises, the predictions and the title from a notebook's cells."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from textwrap import dedent
from typing import Any, NamedTuple

# A translated cell keeps its English id. Its metadata has the id of its own text under this key.
TRANSLATED_ID = "whichway_translated"

# Text that was pasted from a web page or a chat can hold spaces of any kind.
_SPACE = r"(?:[^\S\n]|[\u200b\ufeff])"
_EXERCISE = re.compile(
    rf"""(?P<above> (?: {_SPACE}* (?:\#.*)? \n )* )  # Empty lines and comments.
    (?P<indent> {_SPACE}* ) %%exercise
    (?: {_SPACE}+ (?P<name> [^\s\#\u200b\ufeff]* ) .* )? (?: \n | \Z )""",
    flags=re.VERBOSE,
)
_PREDICTION = re.compile(r"\s*%%predict\s+([^\s#]+)")
_QUIZ = re.compile(r"^%quiz\s+([^\s#]+)", flags=re.MULTILINE)
_TITLE = re.compile(r"^# +(.+)", flags=re.MULTILINE)


class ExerciseCell(NamedTuple):
    """The parts of a cell that has a `%%exercise NAME` line."""

    name: str  # Empty if the line gives none.
    code: str  # The code below that line.
    lines_above: int


def parse_exercise_cell(source: str) -> ExerciseCell | None:
    """Split a cell at its `%%exercise` line. Only comments and empty lines may stand above it."""
    if header := _EXERCISE.match(source):
        code = source[header.end() :]
        if header["indent"]:  # IPython accepts a cell that is indented as a whole.
            code = dedent(code)
        return ExerciseCell(header["name"] or "", code, header["above"].count("\n"))
    return None


def exercise_cells(notebook: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The name and the code of each `%%exercise NAME` cell of a notebook that has been parsed."""
    for source in _sources(notebook, "code"):
        if (cell := parse_exercise_cell(source)) and cell.name:
            yield cell.name, cell.code


def cell_id(source: str, occurrence: int = 1) -> str:
    """The id with which a lesson stores a cell. After an edit, the cell's id no longer fits."""
    return hashlib.sha256(f"{occurrence} {source}".encode(errors="replace")).hexdigest()[:8]


def is_as_stored(cell: Mapping[str, Any]) -> bool:
    """Is a cell's text as a course stored it, in any language, and in this version or another?"""
    stamp = dict(cell.get("metadata") or {}).get(TRANSLATED_ID)
    return cell_id("".join(cell["source"])) in (cell.get("id"), stamp)


def prediction_cells(notebook: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The `FILE/NAME` of each `%%predict` cell, and the cell's id."""
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and (line := _PREDICTION.match("".join(cell["source"]))):
            yield line[1], cell.get("id", "")


def question_address(source: str) -> str:
    """The `FILE/NAME` that a cell asks with `%%predict` or `%quiz`, or "" if it asks nothing."""
    if line := _PREDICTION.match(source) or _QUIZ.search(source):
        return line[1] if "/" in line[1] else f"{line[1]}/quiz"
    return ""


def first_heading(notebook: Mapping[str, Any]) -> str | None:
    """The text of the notebook's first top-level heading, if it has one."""
    heading = _TITLE.search("\n".join(_sources(notebook, "markdown")))
    return heading[1].strip() if heading else None


def _sources(notebook: Mapping[str, Any], cell_type: str) -> list[str]:
    """The text of each cell of one type. A notebook stores it as a string or as a list of lines."""
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == cell_type]
