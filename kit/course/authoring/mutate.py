"""Test an exercise's checks: every mutant of its solution should fail them."""

from collections.abc import Sequence
from functools import partial

from kit.catalog.exercise import Exercise
from kit.course.authoring.mutants import mutants
from kit.course.parallel import run_all
from kit.grading.private import grade_fully


def report_holes(exercises: Sequence[Exercise]) -> list[str]:
    """A paragraph for each exercise whose checks let a broken solution pass."""
    return [report for report in map(_report, exercises) if report]


def holes(exercise: Exercise) -> list[str]:
    """Describe the gaps in an exercise's checks.

    These are the mutants that pass but are not listed as right answers, and then the entries of
    that list that are out of date.
    """
    candidates = list(mutants(exercise.solution))
    jobs = [partial(grade_fully, exercise, mutant.source) for mutant in candidates]
    verdicts = run_all(jobs, f"Mutating {exercise.name}")
    passing = [
        mutant.description
        for mutant, verdict in zip(candidates, verdicts, strict=True)
        if verdict.verdict == "passed"
    ]
    listed = exercise.equivalents
    outdated = "equivalents.toml lists a mutant that is gone or no longer passes. Remove"
    return [
        *(description for description in passing if description not in listed),
        *(f"{outdated} '{description}'." for description in listed if description not in passing),
    ]


def _report(exercise: Exercise) -> str:
    try:
        # Otherwise every mutant would fail too, and the checks would look perfect.
        if grade_fully(exercise, exercise.solution).verdict != "passed":
            return f"{exercise.name}: solution.py does not pass. `kit verify` says why."
        found = holes(exercise)
    except ValueError as error:
        return f"{exercise.name}: {error}"
    equivalents = exercise.path_in_course(exercise.solution_folder / "equivalents.toml")
    heading = (
        f"{exercise.name}: These changes to the solution still pass. Add a check for each or, if "
        f"it is right too, list it with the reason in {equivalents}."
    )
    return "\n  ".join([heading, *found]) if found else ""
