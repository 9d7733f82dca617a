"""Grade an answer as the instructor does: with the public checks, and then the private ones."""

from dataclasses import replace

from kit.catalog.exercise import Exercise
from kit.grading.grader import LIMITS, grade
from kit.grading.limits import Limits
from kit.grading.verdict import Verdict


def grade_fully(exercise: Exercise, source: str, *, limits: Limits = LIMITS) -> Verdict:
    """Grade with both kinds of checks.

    A notebook never calls this, so no stored output can show a private check.
    """
    verdict = grade(exercise, source, limits=limits)
    if verdict.verdict != "passed" or not (private := exercise.with_private_checks()):
        return verdict
    final = grade(private, source)
    remarks = tuple(dict.fromkeys(verdict.remarks + final.remarks))
    return replace(final, is_private=final.verdict != "passed", remarks=remarks)
