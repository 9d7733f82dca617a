"""Grade a class: a row of verdicts for each student, and the commonest causes of failure."""

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.files import writing
from kit.course.gradebook.hand_ins import read_hand_in, students_in
from kit.course.parallel import run_all
from kit.grading.causes import Cause
from kit.grading.grader import grade, grade_file
from kit.grading.verdict import Verdict, VerdictKind

Grader = Callable[[str, str | Path], Verdict]


@dataclass
class Row:
    student: str
    notes: list[str]  # What the instructor should look at.
    results: dict[str, VerdictKind] = field(default_factory=dict)
    causes: dict[str, Cause] = field(default_factory=dict)  # Of each failure.


@dataclass
class Gradebook:
    exercises: list[str]
    rows: list[Row]
    other_files: list[str]

    def failures_by_exercise(self) -> list[tuple[str, list[Cause]]]:
        """Each exercise that anyone failed, with each failure's cause. The most failed is first."""
        causes = {
            name: [row.causes[name] for row in self.rows if name in row.causes]
            for name in self.exercises
        }
        failed = [(name, found) for name, found in causes.items() if found]
        return sorted(failed, key=lambda entry: -len(entry[1]))

    def as_csv(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(["student", *self.exercises])
        writer.writerows([_escape_formula(row.student), *row.results.values()] for row in self.rows)
        return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel guesses a code page.


def grade_class(folder: Path, csv_file: Path, course: Course) -> Gradebook:
    """Grade everyone in `folder`, and write the table."""
    students, other_files = students_in(folder)
    if csv_file.suffix.lower() != ".csv":  # A mistyped command must not overwrite a hand-in.
        raise CourseError(f"{csv_file} does not end in .csv. Name the table to write.")
    with writing(csv_file):
        csv_file.open("ab").close()  # If Excel has the file open, fail before the grading.
    taught = [name for lesson in course.lessons for name in lesson.exercises]
    exercises = [
        name for name in dict.fromkeys([*taught, *course.exercises]) if name in course.exercises
    ]

    @lru_cache(maxsize=256)  # Most of a class's cells are the same few starters.
    def grader(name: str, answer: str | Path) -> Verdict:
        exercise = course.exercise(name)
        return grade(exercise, answer) if isinstance(answer, str) else grade_file(exercise, answer)

    jobs = [partial(_row, name, places, exercises, grader) for name, places in students.items()]
    other_files = [name for name in other_files if name != csv_file.name]
    gradebook = Gradebook(exercises, run_all(jobs, "Grading"), other_files)
    with writing(csv_file):
        csv_file.write_bytes(gradebook.as_csv())
    return gradebook


def _row(student: str, places: list[Path], exercises: list[str], grader: Grader) -> Row:
    hand_in = read_hand_in(places, exercises)
    row = Row(student, hand_in.notes)
    for name in exercises:
        answers = hand_in.answers[name]
        verdicts = (grader(name, answer) for answer in reversed(answers))
        verdict = next((each for each in verdicts if each.verdict != "not_attempted"), None)
        if verdict is None:
            unknown = hand_in.incomplete and not answers
            row.results[name] = "could_not_grade" if unknown else "not_attempted"
            continue
        row.results[name] = verdict.verdict
        if verdict.verdict == "failed":
            row.causes[name] = verdict.coded_cause
        if verdict.verdict == "could_not_grade" or not verdict.safe_to_run:
            row.notes.append(f"{name}: {verdict.cause}")
    return row


def _escape_formula(text: str) -> str:
    """Put an apostrophe before text such as `=1+1`, so that a spreadsheet does not run it."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
