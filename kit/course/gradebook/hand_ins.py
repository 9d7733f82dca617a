"""Find the answers in one student's files."""

import json
from collections import defaultdict
from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from kit.catalog.cells import is_as_stored, parse_exercise_cell
from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.course.gradebook.attempts import mentioned_in, original_of
from kit.course.gradebook.entries import FOR_A_STUDENT, MOST_FOLDER_LEVELS, Entry, Lister
from kit.course.gradebook.languages import Editions
from kit.course.gradebook.strays import CourseCode
from kit.grading.grader import LIMITS
from kit.grading.limits import MEGABYTE
from kit.text.translation import tr
from kit.text.values import truncate

NOTEBOOK_MEGABYTES = 20

_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_DOCUMENTS = (
    ".txt",
    ".md",
    ".html",
    ".pdf",
    ".doc",
    ".docx",
    ".odt",
    ".rtf",
    ".png",
    ".jpg",
    ".jpeg",
)


class Attempt(NamedTuple):
    file: str
    order: int  # The platform's number for the upload.
    code: str | None  # None if the file may hold an answer, but could not be read.


class Stray(NamedTuple):
    attempt: Attempt
    is_edited_example: bool


@dataclass
class HandIn:
    # These three are by exercise.
    attempts: dict[str, list[Attempt]] = field(default_factory=lambda: defaultdict(list))
    strays: dict[str, list[Stray]] = field(default_factory=lambda: defaultdict(list))
    expected_in: dict[str, str] = field(default_factory=dict)  # The notebook of its lesson.
    notes: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # Notebooks and .py files with no answer.
    documents: list[str] = field(default_factory=list)  # Only a person can read these.
    languages: list[str] = field(default_factory=list)  # Of each file that shows its edition.

    def add_unread(self, entry: Entry, fault: str, exercises: Collection[str]) -> None:
        self.notes.append(fault)
        for name in exercises:
            self.attempts[name].append(Attempt(entry.name, entry.order, None))


class _Piece(NamedTuple):
    """A cell or a `.py` file."""

    exercise: str  # The name that it gives, if any.
    code: str
    is_as_stored: bool = False  # The student has not changed it, so it is no answer.


class HandInReader:
    def __init__(self, course: Course, encoding: str) -> None:
        self._exercises = course.exercises
        self._lessons = {lesson.path.stem: lesson.exercises for lesson in course.lessons}
        self._course_files = {PurePosixPath(name).name for name in course.workspace_files()}
        self._course_code = CourseCode(course)
        self._editions = Editions(course)
        self._encoding = encoding

    def read(self, entries: list[Entry]) -> HandIn:
        hand_in = HandIn()
        with ExitStack() as zips:
            lister = Lister(zips, FOR_A_STUDENT, self._encoding)
            for outer in sorted(entries, key=lambda entry: entry.parts):
                faults: list[str] = []
                for entry in lister.open_zips([outer], faults):
                    if len(entry.parts) < MOST_FOLDER_LEVELS:
                        self._read_file(entry, hand_in)
                    else:
                        faults.append(
                            tr(
                                "Folders are nested {most} deep, the limit.",
                                most=MOST_FOLDER_LEVELS,
                            )
                        )
                for fault in dict.fromkeys(faults):
                    hand_in.add_unread(outer, fault, self._exercises)
        return hand_in

    def answered(self, entries: list[Entry]) -> set[str]:
        attempts = self.read(entries).attempts
        return {name for name in attempts if any(a.code is not None for a in attempts[name])}

    def _read_file(self, entry: Entry, hand_in: HandIn) -> None:
        lesson = original_of(entry.parts[-1], self._lessons)
        try:
            pieces = self._pieces_in(entry)
        except CourseError as error:
            hand_in.add_unread(
                entry, str(error), self._lessons[lesson] if lesson else self._exercises
            )
            return
        if language := self._editions.language_of(piece.code for piece in pieces):
            hand_in.languages.append(language)
        named = {piece.exercise for piece in pieces if piece.exercise}
        expected = [
            name
            for stem, exercises in self._lessons.items()
            if entry.suffix == ".ipynb" and (stem == lesson or named.intersection(exercises))
            for name in exercises
        ]
        hand_in.expected_in |= dict.fromkeys(expected, entry.name)
        for piece in (piece for piece in pieces if not piece.is_as_stored):
            is_of_a_lesson = lesson or (
                expected and self._course_code.is_edited_example(piece.code)
            )
            self._add(piece, entry, hand_in, expected if is_of_a_lesson else self._exercises)
        if not (named or lesson or entry.parts[-1] in self._course_files):
            if entry.suffix in (".ipynb", ".py"):
                hand_in.unused.append(entry.name)
            elif entry.suffix in _DOCUMENTS:
                hand_in.documents.append(entry.name)

    def _add(self, piece: _Piece, entry: Entry, hand_in: HandIn, nearby: Collection[str]) -> None:
        attempt = Attempt(entry.name, entry.order, piece.code)
        if piece.exercise in self._exercises:
            hand_in.attempts[piece.exercise].append(attempt)
            return
        if piece.exercise:
            name = truncate(piece.exercise, 60)
            hand_in.notes.append(
                tr("{file} has an unknown exercise, {name!r}.", file=entry.name, name=name)
            )
        stray = Stray(attempt, self._course_code.is_edited_example(piece.code))
        for name in self._course_code.may_answer(piece.code).intersection(nearby):
            hand_in.strays[name].append(stray)

    def _pieces_in(self, entry: Entry) -> list[_Piece]:
        if entry.suffix in _OTHER_ARCHIVES:
            raise CourseError(tr("{file} is not a zip. Unpack it yourself.", file=entry.name))
        if entry.suffix == ".ipynb":
            return _cells_in(entry)
        if entry.suffix != ".py":
            return []
        # The grader refuses an answer that is too large, or that is not UTF-8.
        code = entry.read(LIMITS.source_bytes + 4).decode("utf-8-sig", errors="surrogateescape")
        if (cell := parse_exercise_cell(code)) and cell.name and entry.size <= LIMITS.source_bytes:
            return [_Piece(cell.name, cell.code)]
        file = entry.parts[-1]
        name = original_of(file, self._exercises)
        if not (name or file.startswith("test_") or file in self._course_files):
            name = mentioned_in(file, self._exercises)
        if not name and "\0" in code:
            raise CourseError(tr("{file} is not UTF-8 text.", file=entry.name))
        return [_Piece(name or "", code)]


def _cells_in(notebook: Entry) -> list[_Piece]:
    if notebook.size > NOTEBOOK_MEGABYTES * MEGABYTE:
        raise CourseError(
            tr(
                "{file} is over {megabytes} MB. Ask for it with outputs cleared.",
                file=notebook.name,
                megabytes=NOTEBOOK_MEGABYTES,
            )
        )
    content = notebook.read(notebook.size)
    try:
        return [_piece(cell) for cell in json.loads(content)["cells"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise CourseError(
            tr("{file} is damaged, or is not a notebook.", file=notebook.name)
        ) from None


def _piece(cell: dict[str, Any]) -> _Piece:
    text = "".join(cell["source"])
    if parsed := parse_exercise_cell(text):
        return _Piece(parsed.name if cell["cell_type"] == "code" else "", parsed.code)
    return _Piece("", text, is_as_stored(cell))
