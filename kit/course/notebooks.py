"""Read, write and fill in notebooks."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode, v4

from kit.catalog.cells import exercise_cells
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically
from kit.text.translation import tr


def read_notebook(path: Path) -> NotebookNode:
    """The notebook at `path`, or a CourseError if the file does not hold one."""
    return parse_notebook(path.name, path.read_bytes())


def parse_notebook(name: str, content: bytes) -> NotebookNode:
    damaged = tr("{file} is damaged, or is not a notebook.", file=name)
    try:
        notebook: NotebookNode = v4.reads(content)  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise CourseError(damaged) from error
    for cell in notebook.cells:
        if "cell_type" not in cell or not isinstance(cell.get("source"), str):
            raise CourseError(damaged)
    return notebook


def write_notebook(path: Path, notebook: NotebookNode) -> None:
    text = v4.writes(notebook)  # type: ignore[no-untyped-call]
    write_atomically(path, f"{text}\n".encode())


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def name_of(cell: NotebookNode) -> str:
    """Name a cell for a message, by its first line."""
    first_line = cell.source.strip().partition("\n")[0]
    return f"The cell `{first_line[:60]}`"


def filled_in(notebook: NotebookNode, code_for: Callable[[str], str]) -> NotebookNode:
    """A copy in which each `%%exercise NAME` cell holds `code_for(NAME)`."""
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        for name, _ in exercise_cells({"cells": [cell]}):
            cell.source = f"%%exercise {name}\n{code_for(name).rstrip()}"
    return notebook
