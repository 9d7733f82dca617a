"""`%%exercise NAME` grades a cell, and `%hint NAME` helps with it."""

from pathlib import Path
from typing import Any

from IPython.core.error import UsageError

from kit.catalog.errors import CourseError
from kit.catalog.exercise import Exercise
from kit.catalog.lookup import find_course
from kit.grading.grader import grade
from kit.grading.progress import record_pass
from kit.view.cards.card import Card
from kit.view.cards.report import hints, report


def register(ipython: Any) -> None:
    folder = Path.cwd()  # The notebook's, before any cell can change directory.

    def exercise(line: str, cell: str) -> None:
        """Grade the rest of this cell as the answer to an exercise: `%%exercise NAME`."""
        chosen = _named(folder, line, "%%exercise")
        verdict = grade(chosen, f"\n{cell}")  # The editor counts the magic's line too.
        warning = ""
        if verdict.verdict == "passed":
            try:
                record_pass(folder, chosen.name)
            except ValueError as error:
                warning = str(error)
        report(chosen, verdict, warning).show()
        if verdict.safe_to_run:
            ipython.run_cell(cell)  # So that the learner can explore what they made.

    def hint(line: str) -> Card:
        """Show the hints of an exercise one at a time: `%hint NAME`, or `%hint NAME 2`."""
        name, _, number = line.partition("#")[0].strip().partition(" ")
        try:
            return hints(_named(folder, name, "%hint"), number.strip() or "1")
        except CourseError as error:
            raise UsageError(str(error)) from None

    ipython.register_magic_function(exercise, "cell")
    ipython.register_magic_function(hint, "line")


def _named(folder: Path, line: str, magic: str) -> Exercise:
    name = line.partition("#")[0].strip()
    if not name:
        raise UsageError(f"Name the exercise, as in `{magic} NAME`.")
    try:
        return find_course(folder).exercise(name)
    except CourseError as error:
        raise UsageError(str(error)) from None
