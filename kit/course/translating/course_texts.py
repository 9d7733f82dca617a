"""Collect the English texts of a course, for each lesson's two catalogs."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from babel.messages import Catalog

from kit.catalog.cells import parse_exercise_cell, question_address
from kit.catalog.course import Course
from kit.catalog.exercise import Exercise
from kit.catalog.folders import files_in
from kit.catalog.lesson import Lesson
from kit.catalog.passages import Translate
from kit.catalog.passages.markdown import translated_markdown
from kit.catalog.passages.python import translated_python
from kit.catalog.questions import read_question_file
from kit.course.notebooks import read_notebook
from kit.course.translating.files import (
    owners_of_files,
    questions_file_of,
    translated_cell,
    translated_file,
)
from kit.course.translating.marked_texts import marked_texts
from kit.text.translation import ENGLISH


def texts_of_course(course: Course, wanted: Sequence[str] = ()) -> dict[str, Catalog]:
    """By the name of their catalog, such as `lessons/04_loops` and `checks/04_loops`."""
    course = course.in_language(ENGLISH)
    lessons = course.select_lessons(wanted)
    taught = {name for lesson in lessons for name in lesson.exercises}
    needed = {
        exercise.folder.relative_to(course.root).parts[1]
        for exercise in course.own_exercises.values()
        if exercise.name in taught
    }
    owners = owners_of_files(course)
    texts = {f"lessons/{each.path.stem}": _passages(each, course, owners) for each in lessons}
    for part, files in _check_files(course).items():
        if part in needed or not wanted:
            texts[f"checks/{part}"] = marked_texts(files, course.root)
    return texts


def _check_files(course: Course) -> dict[str, list[Path]]:
    """The checks and their modules, by the outermost folder or file in `exercises/`."""
    parts: dict[str, list[Path]] = {}
    for name, file in files_in(course.root / "exercises").items():
        if file.suffix == ".py" and file.name != "starter.py":
            parts.setdefault(Path(Path(name).parts[0]).stem, []).append(file)
    return parts


def _passages(lesson: Lesson, course: Course, owners: dict[Path, Lesson]) -> Catalog:
    """In the order in which a learner meets them."""
    texts = Catalog()
    own_files = [file for file, owner in owners.items() if owner == lesson]
    collect = partial(_collector, texts, root=course.root)
    for cell in read_notebook(lesson.path).cells:
        if (asked := parse_exercise_cell(cell.source)) and asked.name in course.own_exercises:
            exercise = course.own_exercises[asked.name]
            _public_passages(exercise, collect(exercise.folder))
            _solution_passages(exercise, collect(exercise.folder))
            continue
        translated_cell(cell, collect(lesson.path), course)
        if (file := questions_file_of(cell.source, course)) and file in own_files:
            name = question_address(cell.source).partition("/")[2]
            for question in read_question_file(file).get(name, []):
                question.translated(collect(file))
    # Notebooks that learners have edited may still ask what the lesson no longer asks.
    for file in own_files:
        translated_file(file, collect(file))
    return texts


def public_passages(exercise: Exercise) -> Catalog:
    """Those of an exercise that are in the learners' copy of a course."""
    texts = Catalog()
    _public_passages(exercise, _collector(texts, exercise.folder, exercise.root))
    return texts


def _public_passages(exercise: Exercise, add: Translate) -> None:
    translated_python(exercise.starter, add, "Starter")
    for number, hint in enumerate(exercise.hints, 1):
        translated_markdown(hint, add, f"Hint {number}")
    translated_markdown(exercise.explanation, add, "Shown after a pass")


def _solution_passages(exercise: Exercise, add: Translate) -> None:
    if exercise.has_solution:
        translated_python(exercise.solution, add, "Solution")
    if exercise.has_alternative:
        translated_python(exercise.alternative, add, "Solution")


def _collector(texts: Catalog, file: Path, root: Path) -> Translate:
    """Add each passage of a file to `texts`. One that is there keeps its first place and note."""

    def add(passage: str, note: str) -> str:
        if passage not in texts:
            place = file.relative_to(root).as_posix()
            texts.add(passage, locations=[(place, 1)], auto_comments=[note])
        return passage

    return add
