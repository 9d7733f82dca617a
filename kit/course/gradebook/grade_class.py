"""Grade a class: read the download, grade each student, and write the results."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.exercise import Exercise
from kit.course.gradebook.accounts import Owners, find_owners
from kit.course.gradebook.drafts import Drafts
from kit.course.gradebook.entries import FOR_A_CLASS, Lister, readable
from kit.course.gradebook.feedback import student_page
from kit.course.gradebook.gradebook import Gradebook, Row, format_points
from kit.course.gradebook.hand_ins import HandInReader
from kit.course.gradebook.languages import commonest, retold
from kit.course.gradebook.marking import MarkedWork, mark_work
from kit.course.gradebook.outputs import Outputs, made_unique, page_names
from kit.course.gradebook.students import Student, StudentFinder
from kit.course.gradebook.worksheet import read_worksheet
from kit.course.parallel import run_all
from kit.grading.grader import LIMITS, Grader
from kit.grading.private import grade_fully, refuse_unused_checks
from kit.grading.verdict import Verdict
from kit.text.names import suggest
from kit.text.translation import ENGLISH, current_language, speaking

_RUN_BYTES = 200_000  # A larger run gets no picture in the feedback.


class GradedClass(NamedTuple):
    gradebook: Gradebook
    written: list[str]  # A sentence for each output.


def grade_class(
    path: Path,
    outputs: Outputs,
    course: Course,
    only: Sequence[str] = (),
    encoding: str = "utf-8",
    worksheet_file: Path | None = None,
    language: str | None = None,
) -> GradedClass:
    """Grade everyone in a folder or a zip. `encoding` is that of the names of its files.

    `language` is that of the feedback. By default, each student gets that of their own work.
    """
    course.require_original()
    points = chosen_points(course, only)
    _refuse_wrong_call(path, encoding)
    refuse_unused_checks(course.root)
    worksheet = read_worksheet(worksheet_file) if worksheet_file else None
    reader = HandInReader(course, encoding)
    limits = replace(LIMITS, run_bytes=_RUN_BYTES) if outputs.feedback else LIMITS
    grader = lru_cache(maxsize=64)(partial(grade_fully, limits=limits))  # Answers often repeat.
    breakdowns: list[str] = []  # For each answer that was run, the grader's own failure or "".

    def grade_student(student: Student, name: str, page: str, owners: Owners) -> Row:
        hand_in, graded = reader.read(student.entries), cache(grader)
        work = mark_work(hand_in, course, list(points), graded)
        row = _row(student, name, owners, work, points)
        for verdict in (mark.verdict for mark in work.marks.values() if mark.attempt):
            breakdowns.append(verdict.cause if verdict.coded_cause.kind == "grader_failed" else "")
        if outputs.feedback:
            file = outputs.feedback / os.fsdecode(page.encode())
            row.language = language or commonest(hand_in.languages) or ENGLISH
            with speaking(row.language):
                if row.language != ENGLISH:
                    work = mark_again(student, graded)
                drafts.write(file, student_page(row, work, points))
            row.page_causes = {name: work.marks[name].verdict.coded_cause for name in row.causes}
        return row

    def mark_again(student: Student, graded: Grader) -> MarkedWork:
        """The same marks, with the notes and the causes in the current language."""

        def retell(exercise: Exercise, code: str) -> Verdict:
            translated = exercise.in_language(current_language())
            return retold(graded(exercise, code), translated, code, grader)

        return mark_work(reader.read(student.entries), course, list(points), retell)

    with ExitStack() as zips, Drafts() as drafts:
        lister = Lister(zips, FOR_A_CLASS, encoding)
        course_names = [*(lesson.path.stem for lesson in course.lessons), *course.exercises]
        finder = StudentFinder(
            course_names, reader.answered, lister, worksheet.names if worksheet else {}
        )
        roll = finder.find(lister.name_of(path.resolve()), lister.list_path(path, outputs.paths))
        if not roll.students:
            raise CourseError(f"{path} has no students. Put a folder or a notebook in it for each.")
        owners = find_owners([student.identity for student in roll.students], worksheet)
        outputs.prepare()
        names = _names(roll.students)
        each = zip(roll.students, names, page_names(names), owners, strict=True)
        rows = run_all([partial(grade_student, *arguments) for arguments in each], "Grading")
        if breakdowns and all(breakdowns):
            raise CourseError(
                f"No answer could be graded, so no table was written. {breakdowns[0]}"
            )
        _doubt_missing_answers(rows)
        gradebook = Gradebook(points, rows, roll.other_files, worksheet)
        return GradedClass(gradebook, outputs.publish(gradebook, drafts))


def chosen_points(course: Course, only: Sequence[str]) -> dict[str, float]:
    """The points for the named exercises and lessons. With no name, it is the whole course."""
    names = [name.strip() for each in only for name in each.split(",") if name.strip()]
    chosen = {exercise for name in names for exercise in _exercises_called(name, course)}
    points = {name: value for name, value in course.points.items() if name in chosen or not only}
    if not points:
        raise CourseError("There is no exercise to grade. Check `--only` and `--course`.")
    return points


def _exercises_called(name: str, course: Course) -> list[str]:
    if name in course.exercises:
        return [name]
    if any(lesson.is_called(name) for lesson in course.lessons):
        return course.lesson(name).exercises
    known = [*(lesson.path.stem for lesson in course.lessons), *course.exercises]
    raise CourseError(f"There is no exercise or lesson {name!r}. {suggest(name, known)}")


def _refuse_wrong_call(path: Path, encoding: str) -> None:
    if not path.exists():
        raise CourseError(f"There is no {path}. Give the folder or the zip of the students' work.")
    try:
        b"name".decode(encoding)
    except (LookupError, UnicodeError):
        raise CourseError(f"{encoding!r} is not an encoding of names. Try gbk or cp437.") from None


def _names(students: list[Student]) -> list[str]:
    """Each student's name as the tables show it. Those who share a name are told apart."""
    names = [readable(student.identity.name) for student in students]
    counts = Counter(names)
    with_ids = [
        f"{name} ({student.identity.id})" if counts[name] > 1 and student.identity.id else name
        for name, student in zip(names, students, strict=True)
    ]
    return made_unique(with_ids, []) if len(set(with_ids)) < len(with_ids) else with_ids


def _doubt_missing_answers(rows: list[Row]) -> None:
    """Work that has lost the platform's name may hold an answer that someone else lacks."""
    for nameless in (row for row in rows if not row.platform):
        answered = [name for name, kind in nameless.results.items() if kind != "not_attempted"]
        for row in rows:
            if row.platform and any(row.results[name] == "not_attempted" for name in answered):
                row.doubts.append(f"A missing answer may be in the work of {nameless.student}.")


def _row(
    student: Student, name: str, owners: Owners, work: MarkedWork, points: dict[str, float]
) -> Row:
    identity = student.identity
    notes = [*student.notes, *work.notes, *work.warnings]
    row = Row(name, identity.platform, identity.id, student.is_late, notes, owners.accounts)
    row.doubts = [*filter(None, [owners.doubt]), *work.doubts]
    for exercise, (verdict, _, suspicions) in work.marks.items():
        row.results[exercise] = verdict.verdict
        if verdict.verdict == "failed":
            row.causes[exercise] = verdict.coded_cause
            if verdict.is_private or suspicions:
                row.private.add(exercise)
    if readable(identity.name) != identity.name:
        row.notes.append(
            "The name is not readable. Try `--name-encoding gbk`, or another encoding."
        )
    if not row.is_complete:
        open_points = sum(points[n] for n, kind in row.results.items() if kind == "could_not_grade")
        row.doubts.append(
            f"The score is not final. Points not graded: {format_points(open_points)}."
        )
    return row
