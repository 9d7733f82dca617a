"""Finding the exercises in a notebook, and from those the outline of the course."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from kit.grading.materials import ROOT, lesson_files

_EXERCISE = re.compile(r"\s*%%exercise[ \t]+(\S+)[^\n]*\n?")
_TITLE = re.compile(r"^# +(.+)", flags=re.MULTILINE)


class Lesson(NamedTuple):
    file: str  # Such as "04_loops.ipynb".
    title: str
    exercises: list[str]


def exercise_cells(notebook: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The name and the code of each `%%exercise NAME` cell of a notebook that has been parsed."""
    for source in _sources(notebook, "code"):
        if header := _EXERCISE.match(source):
            yield header[1], source[header.end() :]


def outline(root: Path = ROOT) -> list[Lesson]:
    """The lessons in order. The notebooks are the only list of them."""
    lessons = []
    for file in lesson_files(root):
        notebook = json.loads(file.read_bytes())
        heading = _TITLE.search("\n".join(_sources(notebook, "markdown")))
        title = heading[1].strip() if heading else file.stem
        exercises = dict.fromkeys(name for name, _ in exercise_cells(notebook))
        lessons.append(Lesson(file.name, title, list(exercises)))
    return lessons


def _sources(notebook: Mapping[str, Any], cell_type: str) -> list[str]:
    """A cell's source is stored as one string or as a list of lines. Joining suits both."""
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == cell_type]
