"""Look for holes in the checks of many exercises."""

from collections.abc import Sequence
from functools import partial

from kit.course.authoring.mutants import holes
from kit.course.parallel import run_all
from kit.grading.exercise import Exercise
from kit.grading.grader import grade


def report_holes(exercises: Sequence[Exercise]) -> list[str]:
    """A paragraph for each exercise whose checks let a broken solution pass."""
    jobs = [partial(_report, exercise) for exercise in exercises]
    return [report for report in run_all(jobs, "Mutating", workers=1) if report]


def _report(exercise: Exercise) -> str:
    try:
        # Otherwise every mutant would fail too, and the checks would look perfect.
        if grade(exercise, exercise.solution).verdict != "passed":
            return f"{exercise.name}: solution.py does not pass. `kit verify` says why."
        found = holes(exercise)
    except ValueError as error:
        return f"{exercise.name}: {error}"
    heading = (
        f"{exercise.name}: These changes to the solution still pass. Add a check for each or, if "
        f"it is right too, list it with the reason in solutions/{exercise.name}/equivalents.toml."
    )
    return "\n  ".join([heading, *(mutant.description for mutant in found)]) if found else ""
