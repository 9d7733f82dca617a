"""Grade one student. Where their files do not settle a mark, leave it to the instructor."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import NamedTuple

from kit.catalog.course import Course
from kit.catalog.exercise import Exercise
from kit.course.gradebook.attempts import fresh_ending, is_named_as_spare
from kit.course.gradebook.hand_ins import Attempt, HandIn, Stray
from kit.grading.causes import Cause
from kit.grading.grader import Grader
from kit.grading.same_code import bare_code, code_lines
from kit.grading.verdict import REMARKS, Verdict
from kit.text.errors import format_error
from kit.text.names import join_words
from kit.text.translation import tr

MOST_ATTEMPTS = 20  # At one exercise.

_MOST_FILES_NAMED = 5
# Ways to reach the checks' own data, which the grader cannot see being changed.
_REACHES_THE_GRADER = re.compile(
    r"\bkit\.(?:grading|catalog)\b|\b(?:from|import) exercises\b|\bsys\.modules\b"
    r"|\b_getframe\b|\bf_back\b|\bget_objects\b"
)
_bare_starter = cache(bare_code)  # The whole class has the same starters.


class Mark(NamedTuple):
    verdict: Verdict
    attempt: Attempt | None = None  # The one that was run for this verdict.
    suspicions: tuple[str, ...] = ()  # How the answer may have seen or changed what it should not.

    @property
    def is_pass(self) -> bool:
        return self.verdict.verdict == "passed"

    @property
    def is_open(self) -> bool:
        return self.verdict.verdict == "could_not_grade"


@dataclass
class MarkedWork:
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # About the files. The student sees them too.
    warnings: list[str] = field(default_factory=list)  # About the answers, for the instructor.
    doubts: list[str] = field(default_factory=list)  # Why a 0 may be wrong.


def mark_work(hand_in: HandIn, course: Course, names: list[str], grader: Grader) -> MarkedWork:
    work = MarkedWork(notes=list(hand_in.notes))
    for name in names:
        marker = _Marker(course.exercise(name), grader, work.notes)
        mark = work.marks[name] = marker.mark(hand_in.attempts[name], hand_in.strays[name])
        if mark.verdict.coded_cause.kind == "crashed":  # The system may have ended the process.
            work.doubts.append(f"{name}: {mark.verdict.cause}")
        elif mark.is_open or (mark.attempt and not mark.verdict.safe_to_run):
            work.warnings.append(f"{name}: {mark.verdict.cause}")
        work.warnings += [f"{name}: {sentence}" for sentence in mark.suspicions]
    unanswered = [name for name in names if work.marks[name].verdict.verdict == "not_attempted"]
    missing = [name for name in unanswered if not hand_in.attempts[name]]
    work.notes = list(dict.fromkeys([*work.notes, *_where_missing(hand_in, missing)]))
    if missing == names:
        work.doubts.append(
            "No `%%exercise` cell and no NAME.py file was found for these exercises."
        )
    elif unanswered and hand_in.documents:
        work.doubts.append(f"An answer may be in {_named(hand_in.documents)}, which was not read.")
    return work


@dataclass
class _Marker:
    """Marks one exercise of one student."""

    exercise: Exercise
    grader: Grader
    notes: list[str]

    def mark(self, attempts: list[Attempt], strays: list[Stray]) -> Mark:
        """A pass in a lesson or in a `%restore` copy of it counts, whatever the other holds."""
        copies = defaultdict(list)
        for attempt in self._different(attempts):
            copies[fresh_ending(attempt.file)].append(attempt)
        marks = [self._agreed(self._latest(each)) for _, each in sorted(copies.items())]
        best = max(marks, key=lambda mark: (mark.is_pass, mark.is_open), default=None)
        if best and (best.is_pass or best.is_open):
            return best
        cause = Cause("starter_handed_in" if attempts else "not_handed_in")
        nothing = Mark(Verdict(self.exercise.name, "not_attempted", cause))
        return self._from_strays(strays, best) or best or nothing

    def _different(self, attempts: Iterable[Attempt]) -> list[Attempt]:
        """Each attempt once, without those that are still the starter."""
        changed = (a for a in attempts if a.code is None or bare_code(a.code) != self._starter)
        return list(dict.fromkeys(changed))

    @cached_property
    def _starter(self) -> tuple[str, ...]:
        return _bare_starter(self.exercise.starter)

    def _latest(self, attempts: list[Attempt]) -> list[Attempt]:
        """A later upload replaces an earlier one, unless its name says that it is a spare."""
        last = max((each.order for each in attempts if not is_named_as_spare(each.file)), default=0)
        latest = [each for each in attempts if each.order >= last]
        if replaced := [
            each.file for each in attempts if each.code != latest[0].code and each.order < last
        ]:
            self.notes.append(
                tr(
                    "{exercise}: {file} was uploaded last, so it counts, and not {others}.",
                    exercise=self.exercise.name,
                    file=latest[0].file,
                    others=_named(replaced),
                )
            )
        return latest

    def _agreed(self, attempts: list[Attempt]) -> Mark:
        """Nothing says which of these attempts is meant, so they must all get the same verdict."""
        if len(attempts) > MOST_ATTEMPTS:
            return self._open("too_many_attempts", most=str(MOST_ATTEMPTS))
        marks = [self._run(attempt) for attempt in attempts]
        if unknown := [mark for mark in marks if mark.is_open]:
            return unknown[0]
        return self._disagreement(marks) or marks[-1]

    def _from_strays(self, strays: list[Stray], failure: Mark | None) -> Mark | None:
        """The mark, if code that names no exercise changes it."""
        attempts = self._different(stray.attempt for stray in strays)
        if len(attempts) > MOST_ATTEMPTS:
            return self._open("too_many_attempts", most=str(MOST_ATTEMPTS))
        for attempt in attempts:
            mark = self._run(attempt)
            if mark.is_open and mark.verdict.coded_cause.kind != "checks_broke":
                return mark
            if mark.is_pass and failure:
                return self._disagreement([mark, failure])
            if mark.is_pass:
                self.notes.append(
                    tr(
                        "{exercise}: Code in {file} names no exercise. "
                        "It passes the checks, so it counts.",
                        exercise=self.exercise.name,
                        file=attempt.file,
                    )
                )
                return mark
        # Such code may fail only because it needs another cell.
        own = self._different(stray.attempt for stray in strays if not stray.is_edited_example)
        if own and not failure:
            return self._open("stray_code", files=_named(attempt.file for attempt in own))
        return None

    def _disagreement(self, marks: list[Mark]) -> Mark | None:
        passed = [mark.attempt.file for mark in marks if mark.attempt and mark.is_pass]
        failed = [mark.attempt.file for mark in marks if mark.attempt and not mark.is_pass]
        if passed and failed:
            return self._open("attempts_disagree", passed=_named(passed), failed=_named(failed))
        return None

    def _run(self, attempt: Attempt) -> Mark:
        if attempt.code is None:
            return self._open("unread_file")
        try:
            verdict = self.grader(self.exercise, attempt.code)
        except Exception as error:  # The rest of the class is still graded.
            cause = Cause("grader_failed", {"problem": format_error(error)})
            verdict = Verdict(self.exercise.name, "could_not_grade", cause)
        suspicions = tuple(_suspicions(verdict, attempt.code))
        if suspicions and verdict.verdict == "passed":
            verdict = replace(verdict, verdict="could_not_grade", coded_cause=Cause("suspect_pass"))
        return Mark(verdict, attempt, suspicions)

    def _open(self, kind: str, **arguments: str) -> Mark:
        return Mark(Verdict(self.exercise.name, "could_not_grade", Cause(kind, arguments)))


def _where_missing(hand_in: HandIn, missing: list[str]) -> Iterator[str]:
    for name in missing:
        if file := hand_in.expected_in.get(name):
            yield tr(
                "{file} has no code cell that begins with `%%exercise {name}`.",
                file=file,
                name=name,
            )
    if missing:
        for file in hand_in.unused[:_MOST_FILES_NAMED]:
            yield tr(
                "{file} has no `%%exercise` line, and is not named after an exercise.", file=file
            )


def _suspicions(verdict: Verdict, code: str) -> Iterator[str]:
    yield from (REMARKS[remark] for remark in verdict.remarks)
    if not verdict.remarks and (found := _REACHES_THE_GRADER.search("\n".join(code_lines(code)))):
        yield f"The answer has `{found[0]}`, with which it can reach the checks."


def _named(files: Iterable[str]) -> str:
    return join_words(list(dict.fromkeys(files))[:_MOST_FILES_NAMED], "or")
