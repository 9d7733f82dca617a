"""Find the answers in one student's files."""

import json
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

from kit.catalog.cells import exercise_cells, parse_exercise_cell
from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.course.gradebook.attempts import attempt_order, original_of
from kit.course.gradebook.entries import FOR_A_STUDENT, MOST_FOLDER_LEVELS, Entry, Lister
from kit.grading.grader import LIMITS
from kit.grading.limits import MEGABYTE
from kit.text.values import truncate

NOTEBOOK_MEGABYTES = 20

_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")


class Attempt(NamedTuple):
    file: str
    code: str


@dataclass
class HandIn:
    # For each exercise, every answer that was found. A later one is preferred to an earlier one.
    attempts: dict[str, list[Attempt]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)  # Exercises that may be in a file that failed.
    # For each exercise, the notebook of its lesson.
    expected_in: dict[str, str] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)  # Notebooks and .py files with no answer.


class HandInReader:
    def __init__(self, course: Course, encoding: str) -> None:
        self._exercises = course.exercises
        self._lessons = {lesson.path.stem: lesson.exercises for lesson in course.lessons}
        self._encoding = encoding

    def read(self, entries: list[Entry]) -> HandIn:
        hand_in = HandIn()
        with ExitStack() as zips:
            entries = Lister(zips, FOR_A_STUDENT, self._encoding).open_zips(entries, hand_in.notes)
            if any(len(entry.parts) >= MOST_FOLDER_LEVELS for entry in entries):
                hand_in.notes.append(f"Folders are nested {MOST_FOLDER_LEVELS} deep, the limit.")
            if hand_in.notes:
                hand_in.unread.update(self._exercises)
            entries.sort(key=lambda entry: (entry.suffix == ".py", attempt_order(entry.parts)))
            for entry in entries:
                if len(entry.parts) < MOST_FOLDER_LEVELS:
                    self._read_file(entry, hand_in)
        return hand_in

    def answered(self, entries: list[Entry]) -> set[str]:
        return set(self.read(entries).attempts)

    def _read_file(self, entry: Entry, hand_in: HandIn) -> None:
        lesson = original_of(entry.parts[-1], self._lessons)
        try:
            answers = self._answers_in(entry)
        except CourseError as error:
            hand_in.notes.append(str(error))
            hand_in.unread.update(self._lessons[lesson] if lesson else self._exercises)
            return
        if answers and entry.is_link:
            hand_in.notes.append(f"{entry.name} is a link to a file in another place.")
        for name, code in answers:
            if name in self._exercises:
                hand_in.attempts[name].append(Attempt(entry.name, code))
            else:
                hand_in.notes.append(
                    f"{entry.name} has an unknown exercise, {truncate(name, 60)!r}."
                )
        if entry.suffix == ".ipynb":
            names = {name for name, _ in answers}
            for stem, exercises in self._lessons.items():
                if stem == lesson or names.intersection(exercises):
                    hand_in.expected_in |= dict.fromkeys(exercises, entry.name)
        is_from_the_course = lesson or entry.parts[-1] == "conftest.py"
        if entry.suffix in (".ipynb", ".py") and not answers and not is_from_the_course:
            hand_in.unused.append(entry.name)

    def _answers_in(self, entry: Entry) -> list[tuple[str, str]]:
        if entry.suffix in _OTHER_ARCHIVES:
            raise CourseError(f"{entry.name} is not a zip. Unpack it yourself.")
        if entry.suffix == ".ipynb":
            return _cells_in(entry)
        if entry.suffix != ".py":
            return []
        # The grader refuses an answer that is too large, or that is not UTF-8.
        code = entry.read(LIMITS.source_bytes + 4).decode("utf-8-sig", errors="surrogateescape")
        if (cell := parse_exercise_cell(code)) and cell.name and entry.size <= LIMITS.source_bytes:
            return [(cell.name, cell.code)]
        name = original_of(entry.parts[-1], self._exercises)
        return [(name, code)] if name else []


def _cells_in(notebook: Entry) -> list[tuple[str, str]]:
    if notebook.size > NOTEBOOK_MEGABYTES * MEGABYTE:
        raise CourseError(
            f"{notebook.name} is over {NOTEBOOK_MEGABYTES} MB. Ask for it with outputs cleared."
        )
    content = notebook.read(notebook.size)
    try:
        return list(exercise_cells(json.loads(content)))
    except (ValueError, TypeError, KeyError, RecursionError):
        raise CourseError(f"{notebook.name} is damaged, or is not a notebook.") from None
