"""Find each student's answers in the folder that a class handed in."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from kit.catalog.cells import exercise_cells
from kit.catalog.errors import CourseError
from kit.catalog.lookup import BACKUPS
from kit.course.notebooks import read_notebook

NOTEBOOK_MEGABYTES = 20


@dataclass
class HandIn:
    # For each exercise, its cells' code and its files. A later one is preferred to an earlier.
    answers: dict[str, list[str | Path]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)
    incomplete: bool = False  # A notebook could not be read, so answers may be missing.


def students_in(folder: Path) -> tuple[dict[str, list[Path]], list[str]]:
    """Each student's folder or notebook, by name, and the names of all other files."""
    if not folder.is_dir():
        raise CourseError(f"{folder} is not a folder. Give the one that holds the students' work.")
    students, other_files = defaultdict(list), []
    for entry in sorted(folder.iterdir()):
        if _is_ignored(entry.name):
            continue
        if entry.is_dir() or _is_notebook(entry):
            students[_as_text(entry.name if entry.is_dir() else entry.stem)].append(entry)
        else:
            other_files.append(_as_text(entry.name))
    if not students:
        raise CourseError(f"{folder} has no students. Put a folder or a notebook in it for each.")
    return dict(students), other_files


def read_hand_in(places: list[Path], exercises: Collection[str]) -> HandIn:
    hand_in = HandIn()
    files = sorted((file for place in places for file in _files_in(place)), key=Path.as_posix)
    for file in filter(_is_notebook, files):
        try:
            cells = _cells_in(file)
        except CourseError as error:
            hand_in.notes.append(_as_text(str(error)))
            hand_in.incomplete = True
            continue
        for name, code in cells:
            if name in exercises:
                hand_in.answers[name].append(code)
            else:
                hand_in.notes.append(f"{_as_text(file.name)} has an unknown exercise, {name!r}.")
    for file in files:
        if file.suffix.lower() == ".py" and file.stem in exercises and file.is_file():
            hand_in.answers[file.stem].append(file)
    if not hand_in.answers and not hand_in.incomplete:
        hand_in.notes.append("No `%%exercise` cell and no NAME.py file was found.")
    return hand_in


def _cells_in(notebook: Path) -> list[tuple[str, str]]:
    try:
        if not notebook.is_file():  # Reading a pipe would never end.
            raise CourseError(f"{notebook.name} is not an ordinary file.")
        if notebook.stat().st_size > NOTEBOOK_MEGABYTES * 1_000_000:
            raise CourseError(
                f"{notebook.name} is over {NOTEBOOK_MEGABYTES} MB. Ask for it with outputs cleared."
            )
        return list(exercise_cells(read_notebook(notebook)))
    except OSError as error:
        raise CourseError(f"{notebook.name} could not be read: {error.strerror}.") from None


def _files_in(place: Path) -> Iterator[Path]:
    if not place.is_dir():
        yield place
    for folder, subfolders, files in os.walk(place):
        subfolders[:] = [name for name in subfolders if not _is_ignored(name)]
        yield from (Path(folder, name) for name in files if not _is_ignored(name))


def _is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def _is_ignored(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", BACKUPS)


def _as_text(name: str) -> str:
    """A file's name read as UTF-8, whatever the locale says."""
    return name.encode("utf-8", errors="surrogateescape").decode("utf-8", errors="replace")
