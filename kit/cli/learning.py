"""The commands for taking a course."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from kit.catalog.errors import CourseError
from kit.cli.options import WORKSPACE_HELP, CourseFolder, Workspace, chosen_course


def lab(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[DIR] [-- JUPYTER_ARGS]", help=WORKSPACE_HELP)
    ] = None,
    course: CourseFolder = None,
) -> None:
    """Set up a workspace, then open JupyterLab on the start page."""
    from kit.course.lab import launch
    from kit.course.workspace.copies import locate

    arguments = arguments or []
    names_folder = arguments and not arguments[0].startswith("-")
    folder = locate(Path(arguments.pop(0)) if names_folder else None)
    init(folder, course)
    launch(folder, chosen_course(course, folder), arguments)


def init(folder: Workspace = None, course: CourseFolder = None) -> None:
    """Copy the lessons to a workspace. Never overwrites an edit."""
    from kit.course.workspace import copies

    folder = copies.locate(folder)
    chosen = chosen_course(course, folder)
    for name, change in copies.init(folder, chosen).items():
        if change is not copies.Change.CURRENT:
            print(change.describe(name, chosen))
    print(f"Your workspace is {folder.resolve()}", flush=True)


def progress(folder: Workspace = None, course: CourseFolder = None) -> None:
    """Show what you have passed, and what is next."""
    from kit.course.workspace.copies import existing
    from kit.view.cards.board import progress_in

    folder = existing(folder)
    print(progress_in(folder, chosen_course(course, folder)))


def reset(
    lesson: Annotated[str, typer.Argument(help="Its number or name.")],
    folder: Workspace = None,
    course: CourseFolder = None,
) -> None:
    """Replace a lesson with the original, and keep a backup of yours. Save and close it first."""
    from kit.course.workspace import copies

    folder = copies.existing(folder)
    restored, backup = copies.reset(folder, lesson, chosen_course(course, folder))
    if backup:
        print(f"Your version, as it was last saved, is kept as {backup}")
    print(
        f"Restored {restored}. If it is open, its unsaved changes are in no file yet. To keep "
        "them, choose File > Save Notebook As, give a new name, and open the lesson again. "
        "Otherwise choose File > Reload Notebook from Disk."
    )
    if "JPY_PARENT_PID" in os.environ:  # Jupyter sets this for a kernel, and `!kit` inherits it.
        print(
            "Delete this cell, or it will reset the lesson each time that it runs. "
            "In a notebook, `%restore` is safer: it never replaces a file."
        )


def check(
    name: Annotated[str, typer.Argument(help="The exercise.")],
    file: Annotated[Path, typer.Argument(help="A .py file with your answer.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
    course: CourseFolder = None,
) -> None:
    """Grade an answer. Exit status: 0 passed, 1 not passed, 2 wrong call."""
    from kit.grading.grader import grade_file
    from kit.grading.private import grade_fully

    exercise = chosen_course(course).exercise(name)
    if not file.is_file():
        raise CourseError(f"There is no file {file}. Give the path of your answer.")
    if file.suffix == ".ipynb":
        raise CourseError("`kit check` takes a .py file. For notebooks, use `kit grade`.")
    verdict = grade_file(exercise, file, grader=grade_fully)
    fields = {"exercise": verdict.exercise, "verdict": verdict.verdict, "message": verdict.message}
    print(json.dumps(fields) if as_json else verdict.message)
    raise typer.Exit(0 if verdict.verdict == "passed" else 1)


COMMANDS = (lab, init, progress, reset, check)
