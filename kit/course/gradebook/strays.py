"""Recognise a stray: code that may be an answer, but does not say to which exercise."""

import json
import re
from collections.abc import Iterator

from kit.catalog.cells import parse_exercise_cell
from kit.catalog.course import Course
from kit.catalog.exercise import Exercise
from kit.grading.same_code import bare_code

# A pattern also reads code that has a syntax error or a line for IPython.
_DEFINITION = re.compile(
    r"^(?:(?:async +)?def +|class +|(?=\w+ *(?::.+)?=[^=]))(\w+)", re.MULTILINE
)


class CourseCode:
    """The code that the course gave to every student, and the names that each exercise defines."""

    def __init__(self, course: Course) -> None:
        editions = map(course.in_language, course.languages)
        given = {text for edition in editions for text in given_texts(edition)}
        self._given = {bare_code(code) for code in given}
        self._given_names = set(map(_names_in, given))
        self._exercise_names = {name: _names_of(each) for name, each in course.exercises.items()}

    def may_answer(self, code: str) -> set[str]:
        """The exercises that define a name which this code defines, if the student wrote it."""
        if bare_code(code) in self._given:
            return set()
        names = _names_in(code)
        return {exercise for exercise, wanted in self._exercise_names.items() if names & wanted}

    def is_edited_example(self, code: str) -> bool:
        """Lessons ask learners to change their examples, and such a change is seldom an answer."""
        return _names_in(code) in self._given_names


def given_texts(course: Course) -> Iterator[str]:
    """Its Python files, and every cell of its lessons but the exercises."""
    for path in course.workspace_files().values():
        if path.suffix == ".py":
            yield path.read_text(encoding="utf-8-sig", errors="replace")
    for lesson in course.lessons:
        texts = ("".join(cell["source"]) for cell in json.loads(lesson.path.read_bytes())["cells"])
        yield from (text for text in texts if not parse_exercise_cell(text))


def _names_of(exercise: Exercise) -> frozenset[str]:
    return _names_in(f"{exercise.starter}\n{exercise.solution if exercise.has_solution else ''}")


def _names_in(code: str) -> frozenset[str]:
    return frozenset(_DEFINITION.findall(code))
