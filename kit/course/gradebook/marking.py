"""Grade one student: choose an attempt at each exercise, and note what to check by hand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from kit.catalog.course import Course
from kit.catalog.exercise import Exercise
from kit.course.gradebook.hand_ins import Attempt, HandIn
from kit.grading.causes import Cause
from kit.grading.grader import Grader, code_lines
from kit.grading.verdict import REMARKS, Verdict
from kit.text.errors import format_error
from kit.text.names import join_words

_MOST_FILES_NAMED = 5
# Ways to reach the checks' own data, which the grader cannot see being changed.
_REACHES_THE_GRADER = re.compile(
    r"\bkit\.(?:grading|catalog)\b|\b(?:from|import) exercises\b|\bsys\.modules\b"
    r"|\b_getframe\b|\bf_back\b|\bget_objects\b"
)


class Mark(NamedTuple):
    verdict: Verdict
    attempt: Attempt | None = None
    is_suspect: bool = False  # The answer may have seen or changed what it should not.


@dataclass
class MarkedWork:
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # About the files. The student sees them too.
    warnings: list[str] = field(default_factory=list)  # About the answers, for the instructor.


def mark_work(hand_in: HandIn, course: Course, names: list[str], grader: Grader) -> MarkedWork:
    work = MarkedWork(notes=[*hand_in.notes, *_missing_answers(hand_in, names)])
    for name in names:
        exercise = course.exercise(name)
        starter = code_lines(exercise.starter)
        attempts = [each for each in hand_in.attempts[name] if code_lines(each.code) != starter]
        if not attempts:
            work.marks[name] = Mark(_without_an_answer(name, hand_in))
            continue
        *earlier, latest = attempts
        if others := [a.file for a in earlier if code_lines(a.code) != code_lines(latest.code)]:
            work.notes.append(
                f"{name}: The attempts differ. The last one in {latest.file} was graded, "
                f"and not the one in {join_words(others[-_MOST_FILES_NAMED:], 'or')}."
            )
        verdict = _grade_alone(exercise, latest.code, grader)
        suspicions = list(_suspicions(verdict, latest.code))
        work.marks[name] = Mark(verdict, latest, bool(suspicions))
        if verdict.verdict == "could_not_grade" or not verdict.safe_to_run:
            work.warnings.append(f"{name}: {verdict.cause}")
        work.warnings += [f"{name}: {sentence}" for sentence in suspicions]
    work.notes = list(dict.fromkeys(work.notes))
    return work


def _grade_alone(exercise: Exercise, code: str, grader: Grader) -> Verdict:
    """Whatever goes wrong with one answer, the rest of the class is still graded."""
    try:
        return grader(exercise, code)
    except Exception as error:
        cause = Cause("grader_failed", {"problem": format_error(error)})
        return Verdict(exercise.name, "could_not_grade", cause)


def _without_an_answer(name: str, hand_in: HandIn) -> Verdict:
    if name in hand_in.unread:
        return Verdict(name, "could_not_grade", Cause("unread_file"))
    cause = Cause("starter_handed_in" if hand_in.attempts[name] else "not_handed_in")
    return Verdict(name, "not_attempted", cause)


def _missing_answers(hand_in: HandIn, names: list[str]) -> Iterator[str]:
    missing = [name for name in names if not hand_in.attempts[name] and name not in hand_in.unread]
    for name in missing:
        if file := hand_in.expected_in.get(name):
            yield f"{file} has no code cell that begins with `%%exercise {name}`."
    if missing:
        for file in hand_in.unused[:_MOST_FILES_NAMED]:
            yield f"{file} has no `%%exercise` line, and is not named after an exercise."
    if missing == names and not hand_in.unused and not hand_in.expected_in.keys() & set(names):
        yield "No `%%exercise` cell and no NAME.py file was found for these exercises."


def _suspicions(verdict: Verdict, code: str) -> Iterator[str]:
    yield from (REMARKS[remark] for remark in verdict.remarks)
    if not verdict.remarks and (found := _REACHES_THE_GRADER.search("\n".join(code_lines(code)))):
        yield f"The answer has `{found[0]}`, with which it can reach the checks."
