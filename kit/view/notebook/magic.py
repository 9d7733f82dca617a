"""`%%exercise NAME` grades a cell, and `%hint NAME` helps with it."""

from pathlib import Path
from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic import output_can_be_silenced

from kit.catalog.cells import parse_exercise_cell
from kit.catalog.errors import CourseError
from kit.catalog.exercise import Exercise
from kit.catalog.lookup import find_course
from kit.grading.grader import grade
from kit.grading.progress import record_pass
from kit.text.translation import tr
from kit.view.cards.card import Card
from kit.view.cards.report import hints, report
from kit.view.notebook import telemetry
from kit.view.notebook.answers import Answers


def register(ipython: Any) -> None:
    folder = Path.cwd()  # The notebook's, before any cell can change directory.
    answers = Answers(ipython)
    if telemetry.is_among_lessons(folder):
        telemetry.turn_off()

    @output_can_be_silenced
    def exercise(line: str, cell: str) -> object:
        """Grade the rest of this cell as the answer to an exercise: `%%exercise NAME`."""
        chosen = _named(folder, line, "%%exercise")
        telemetry.turn_off()  # The answer also runs in this kernel, in whatever folder that is.
        code = f"\n{cell}"  # The editor counts the magic's line too.
        verdict = grade(chosen, code)
        warning = ""
        if verdict.verdict == "passed":
            try:
                record_pass(folder, chosen.name)
            except ValueError as error:
                warning = str(error)
        report(chosen, verdict, warning).show()
        return answers.run(code, verdict) if verdict.safe_to_run else None

    def hint(line: str) -> Card:
        """Show the hints of an exercise one at a time: `%hint NAME`, or `%hint NAME 2`."""
        name, _, number = line.partition("#")[0].strip().partition(" ")
        try:
            return hints(_named(folder, name, "%hint"), number.strip() or "1")
        except CourseError as error:
            raise UsageError(str(error)) from None

    ipython.register_magic_function(exercise, "cell")
    ipython.register_magic_function(hint, "line")
    # Below other code, IPython reads `%%exercise` as a line magic called "%exercise".
    ipython.register_magic_function(_refuse_code_above, "line", "%exercise")
    ipython.input_transformers_cleanup.insert(0, _exercise_line_first)


def _exercise_line_first(lines: list[str]) -> list[str]:
    """Move `%%exercise` to the top, where IPython needs it. The code keeps its line numbers."""
    if cell := parse_exercise_cell("".join(lines)):
        code = cell.code.splitlines(keepends=True) or ["\n"]
        return [f"%%exercise {cell.name}\n", *["\n"] * cell.lines_above, *code]
    return lines


def _refuse_code_above(line: str) -> None:
    raise UsageError(
        tr(
            "This cell was not graded, because it has code above the line `{line}`. "
            "Move that line to the top of the cell.",
            line="%%exercise " + line,
        )
    )


def _named(folder: Path, line: str, magic: str) -> Exercise:
    name = line.partition("#")[0].strip()
    if not name:
        raise UsageError(tr("Name the exercise, as in `{magic} NAME`.", magic=magic))
    try:
        return find_course(folder).exercise(name)
    except CourseError as error:
        raise UsageError(str(error)) from None
