"""Read the exercises and the title from a notebook's cells."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

_EXERCISE = re.compile(r"\s*%%exercise[ \t]+(\S+)[^\n]*\n?")
_TITLE = re.compile(r"^# +(.+)", flags=re.MULTILINE)


def exercise_cells(notebook: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The name and the code of each `%%exercise NAME` cell of a notebook that has been parsed."""
    for source in _sources(notebook, "code"):
        if header := _EXERCISE.match(source):
            yield header[1], source[header.end() :]


def first_heading(notebook: Mapping[str, Any]) -> str | None:
    """The text of the notebook's first top-level heading, if it has one."""
    heading = _TITLE.search("\n".join(_sources(notebook, "markdown")))
    return heading[1].strip() if heading else None


def _sources(notebook: Mapping[str, Any], cell_type: str) -> list[str]:
    """The text of each cell of one type. A notebook stores it as a string or as a list of lines."""
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == cell_type]
