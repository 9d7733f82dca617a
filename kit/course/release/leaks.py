"""Keep solutions and private checks out of the learners' copy, whatever file they are in."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from html import unescape
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from nbformat import NotebookNode

from kit.catalog.cells import exercise_cells, parse_exercise_cell
from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.exercise import PRIVATE_CHECKS, Exercise
from kit.catalog.folders import edition_folder
from kit.course.notebooks import code_cells, name_of, parse_notebook
from kit.grading.private import NAMED_AS_PRIVATE_CHECKS
from kit.grading.same_code import code_lines

_BACKUP = re.compile(
    r"#.*#|.*(~|\.(bak|backup|old|orig|rej|save|sw[op]|tmp)(\.?\d+)?)", re.IGNORECASE
)
# What a file manager, Jupyter or Dropbox puts in the name of a copy.
_COPY = re.compile(
    r"^copy of | copy( \d+)?$|-copy\d+$| - copy\b|副本|conflicted copy", re.IGNORECASE
)
# These endings can also be part of a real name, such as `deep_copy`.
_MAY_BE_A_COPY = re.compile(r"(?: ?\(\d+\)|[ ._-](?:copy|old|backup|bak|orig)\d*)$", re.IGNORECASE)
_NAMED_AS_SOLUTION = re.compile(
    r"^solutions?(?![a-z])|[ _-](solved|solutions?)\.(py|ipynb|html|pdf|zip)$"
    r"|^(alternative\.py|mistakes\.toml|equivalents\.toml)",
    re.IGNORECASE,
)
# An exercise's own texts may show code on purpose: a starter can build on an earlier solution.
_WRITTEN_FOR_LEARNERS = ("starter.py", "checks.py", "hints.md", "explanation.md")


def is_spare(file: Path, root: Path) -> bool:
    """Is the file, or a folder of it below `root`, a backup or a copy of another?"""
    below = [each for each in [file, *file.parents] if root in each.parents]
    return any(map(_is_spare, below))


def _is_spare(path: Path) -> bool:
    original = _MAY_BE_A_COPY.sub("", path.stem)
    has_original = original != path.stem and (path.parent / f"{original}{path.suffix}").exists()
    return has_original or bool(_BACKUP.fullmatch(path.name) or _COPY.search(path.stem))


class _Secret(NamedTuple):
    """A private file, as lines that another layout or other quotes do not change."""

    exercise: str
    file: str
    lines: set[str]
    added: set[str]  # The lines that its public counterpart lacks.
    removed: set[str]  # The reverse.

    def is_in(self, text: str) -> bool:
        if 2 * sum(line in text for line in self.lines) <= len(self.lines):
            return False
        if self.added:
            return all(line in text for line in self.added)
        has_every_line = all(line in text for line in self.lines)
        return has_every_line and not all(line in text for line in self.removed)


def refuse_leaks(files: Mapping[str, bytes], course: Course) -> None:
    """Raise if one of the files, by their paths in the copy, may give an answer away."""
    secrets = [each for exercise in course.own_exercises.values() for each in _secrets(exercise)]
    folder = edition_folder(Path(), course.language)
    lessons = {(folder / lesson.file).as_posix(): lesson for lesson in course.lessons}
    exercise_folders = {each.path_in_course(each.folder) for each in course.exercises.values()}
    for name, content in _with_zips_opened(files):
        path = PurePosixPath(name)
        is_in_exercise = str(path.parent) in exercise_folders
        if is_in_exercise and path.name in _WRITTEN_FOR_LEARNERS:
            continue
        texts = [_text_in(name, content)]
        if path.suffix.lower() == ".ipynb":
            notebook = parse_notebook(name, content)
            _refuse_stored_answers(name, notebook, course, is_lesson=name in lessons)
            cells = (cell for cell in notebook.cells if not parse_exercise_cell(cell.source))
            texts = ["".join(_strings_in(cell)) for cell in cells]
        if name in lessons:
            # A lesson teaches the parts of its answers, and may go through an earlier solution.
            taught = [secret for secret in secrets if secret.exercise in lessons[name].exercises]
            for text in texts:
                _refuse_secrets(name, text, taught)
        else:
            _refuse_private_name(name, [p for p in path.parts if p not in course.exercises])
            _refuse_secrets(name, "".join(texts), secrets)


def _refuse_private_name(name: str, parts: list[str]) -> None:
    if any(_NAMED_AS_SOLUTION.search(p) or NAMED_AS_PRIVATE_CHECKS.match(p) for p in parts):
        raise CourseError(
            f"The learners would get {name}. Move it to the folder solutions/, "
            "or give it another name if it is meant for them."
        )


def _refuse_secrets(name: str, text: str, secrets: list[_Secret]) -> None:
    text = _bare(text)
    for secret in secrets:
        if secret.is_in(text):
            raise CourseError(
                f"The learners would get {name}, which holds the code of {secret.file}. "
                "Delete that code, or move the file to the folder solutions/."
            )


def _refuse_stored_answers(
    name: str, notebook: NotebookNode, course: Course, *, is_lesson: bool
) -> None:
    """An instructor who tries a lesson can leave an answer in a cell or in its output."""
    fix = "Move the notebook to the folder solutions/."
    if is_lesson:
        fix = f"Run `kit refresh {PurePosixPath(name).stem}`."
    for cell in code_cells(notebook):
        if cell.get("outputs") and re.search(r"^\s*%hint\b", cell.source, flags=re.MULTILINE):
            raise CourseError(
                f"{name}: {name_of(cell)} has stored the solution with its hints. Delete the cell."
            )
        for exercise, code in exercise_cells({"cells": [cell]}):
            is_starter = code.split() == course.exercise(exercise).starter.split()
            if not is_starter or "<details" in str(cell.get("outputs")):
                raise CourseError(
                    f"{name}: The cell of {exercise} may show an answer, because it is not "
                    f"stored as its starter. {fix}"
                )


def _secrets(exercise: Exercise) -> Iterator[_Secret]:
    pairs = {
        "solution.py": "starter.py",
        "alternative.py": "starter.py",
        PRIVATE_CHECKS: "checks.py",
    }
    for private, public in pairs.items():
        file = exercise.solution_folder / private
        lines, known = _lines_of(file), _lines_of(exercise.folder / public)
        if lines:
            place = exercise.path_in_course(file)
            yield _Secret(exercise.name, place, lines, lines - known, known - lines)


def _lines_of(file: Path) -> set[str]:
    text = file.read_text(encoding="utf-8-sig", errors="replace") if file.exists() else ""
    return set(map(_bare, code_lines(text))) - {""}


def _bare(code: str) -> str:
    return re.sub(r"""[\s"'\0]""", "", code)


def _text_in(name: str, content: bytes) -> str:
    text = content.decode(errors="replace")
    if name.lower().endswith((".html", ".htm")):  # An exported notebook has tags inside its code.
        return unescape(re.sub(r"<[^<>]*>", "", text))
    with suppress(ValueError, RecursionError):
        return "".join(_strings_in(json.loads(content)))
    return text


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(each)


def _with_zips_opened(files: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for name, content in files.items():
        yield name, content
        if name.lower().endswith(".zip"):
            try:
                with ZipFile(BytesIO(content)) as archive:
                    members = [each for each in archive.namelist() if "__MACOSX/" not in each]
                    inside = {f"{name}/{each}": archive.read(each) for each in members}
            except (BadZipFile, RuntimeError) as error:
                raise CourseError(
                    f"{name} could not be searched for solutions: {error}. Unpack it, or remove it."
                ) from None
            yield from _with_zips_opened(inside)
