"""Check that every lesson runs as stored, and every exercise tells right from wrong."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from kit.catalog.cells import exercise_cells
from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.folders import edition_folder
from kit.course.authoring.exercise_faults import exercise_faults
from kit.course.authoring.links import broken_links
from kit.course.authoring.minutes import Minutes, minutes_of, with_true_minutes
from kit.course.authoring.nbval_run import run_with_nbval
from kit.course.authoring.predictions import wrong_predictions
from kit.course.notebooks import code_cells, filled_in, name_of, read_notebook
from kit.course.parallel import run_all
from kit.course.saving import drop_widgets
from kit.course.translating.drift import catalog_faults, stale_files
from kit.course.translating.translate import chosen_languages
from kit.text.translation import ENGLISH, speaking

Check = Callable[[], Iterator[str]]  # Yields a sentence for each fault, with its fix.


class Verification(NamedTuple):
    lessons: list[Path]
    exercises: list[str]
    problems: list[str]

    @property
    def minutes(self) -> dict[str, Minutes]:
        """The time that each lesson takes. A damaged one is among the problems instead."""
        found = {}
        for lesson in self.lessons:
            with suppress(CourseError):
                found[lesson.stem] = minutes_of(lesson)
        return found


def verify(
    course: Course, wanted: Sequence[str] = (), *, languages: Sequence[str] = ()
) -> Verification:
    """Check these lessons and their exercises in these languages. By default, check everything."""
    course = course.in_language(ENGLISH)
    course.require_original()
    _ = course.start, course.given_points  # These raise if course.toml names what is missing.
    languages = chosen_languages(course, languages)
    translations = [language for language in languages if language != ENGLISH]
    lessons = [lesson.path for lesson in course.select_lessons(wanted)]
    counted = lessons if wanted else [lesson.path for lesson in course.lessons]
    uses = Counter(name for lesson in counted for name in _exercises_in(lesson))
    exercises = [name for name in course.own_exercises if name in uses or not wanted]

    checks: list[tuple[str, Check]] = []
    for language in translations:
        checks.append((language, partial(catalog_faults, course, language, wanted)))
        checks.append((language, partial(stale_files, course, language, wanted)))
    for language in languages:
        checks += _lesson_checks(course.in_language(language), wanted)
    checks += [
        (name, partial(exercise_faults, course.exercise(name), uses[name], translations))
        for name in exercises
    ]
    if not wanted:
        checks += [(lesson.name, partial(_false_minutes, lesson, course)) for lesson in lessons]
        checks.append(("notebooks", partial(_replaced_files, course)))
    found = run_all([partial(_problems, *check) for check in checks], "Verifying")
    return Verification(lessons, exercises, list(dict.fromkeys(chain.from_iterable(found))))


def _lesson_checks(edition: Course, wanted: Sequence[str]) -> Iterator[tuple[str, Check]]:
    for lesson in edition.select_lessons(wanted):
        # A lesson that the edition lacks is among its stale files.
        if lesson.path.parent == edition_folder(edition.root, edition.language):
            name = edition.name_of(lesson.path)
            yield name, partial(_check_lesson, lesson.path, edition)
            if not wanted:  # One lesson can be finished before those that it links to exist.
                yield name, partial(broken_links, lesson.path, edition)


def _problems(subject: str, check: Check) -> list[str]:
    problems = []
    try:
        with speaking(ENGLISH):
            for problem in check():
                problems.append(f"{subject}: {problem}")
    except ValueError as error:  # A file that it needs is missing or damaged.
        problems.append(f"{subject}: {error}")
    return problems


def _exercises_in(lesson: Path) -> list[str]:
    try:
        return [name for name, _ in exercise_cells(read_notebook(lesson))]
    except CourseError:
        return []  # The lesson's own check reports it.


def _check_lesson(lesson: Path, course: Course) -> Iterator[str]:
    notebook = read_notebook(lesson)
    fix = f"Run `kit refresh {lesson.stem}`."
    with_starters = filled_in(notebook, lambda name: course.exercise(name).starter)
    for cell, expected in zip(code_cells(notebook), code_cells(with_starters), strict=True):
        if cell.source.rstrip() != expected.source.rstrip():
            yield f"{name_of(cell)} differs from its starter.py. {fix}"
    # nbval would pass such a cell without comparing anything.
    if unrun := [cell for cell in code_cells(notebook) if _should_have_run(cell)]:
        yield f"{name_of(unrun[0])} has no stored output. {fix}"
    without_widgets = deepcopy(notebook)
    drop_widgets(without_widgets)
    if without_widgets != notebook:
        yield f'It stores a live widget, which opens as "model not found". {fix}'
    yield from wrong_predictions(notebook)
    yield from run_with_nbval(lesson, course)


def _false_minutes(lesson: Path, course: Course) -> Iterator[str]:
    texts = [cell.source for cell in read_notebook(lesson).cells if cell.cell_type == "markdown"]
    if any(with_true_minutes(text, course) != text for text in texts):
        yield f"It gives minutes that are out of date. Run `kit refresh {lesson.stem}`."


def _replaced_files(course: Course) -> Iterator[str]:
    """A file such as questions/02.toml must not replace the one that bundled lesson 2 reads."""
    for lesson in course.lessons:
        questions = f"questions/{lesson.file.partition('_')[0]}.toml"
        if lesson not in course.own_lessons and (course.root / "notebooks" / questions).exists():
            yield f"{questions} replaces the questions of {lesson.file}. Rename your file."


def _should_have_run(cell: NotebookNode) -> bool:
    skipped = "nbval-skip" in cell.metadata.get("tags", [])
    return bool(cell.source.strip()) and not skipped and cell.execution_count is None
