"""The commands for taking a course."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from kit.catalog.errors import CourseError
from kit.catalog.language import speaks
from kit.catalog.lookup import MANIFEST
from kit.cli.options import (
    WORKSPACE_HELP,
    CourseFolder,
    Language,
    Workspace,
    chosen_course,
    chosen_edition,
)
from kit.cli.translated import described
from kit.text.translation import tr, tr_later


@described(tr_later("Set up a workspace, then open JupyterLab on the start page."))
def lab(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[DIR] [-- JUPYTER_ARGS]", help=WORKSPACE_HELP)
    ] = None,
    course: CourseFolder = None,
    language: Language = None,
) -> None:
    from kit.course.lab import launch
    from kit.course.workspace.copies import locate

    arguments = arguments or []
    names_folder = arguments and not arguments[0].startswith("-")
    folder = locate(Path(arguments.pop(0)) if names_folder else None)
    init(folder, course, language)
    launch(folder, chosen_course(course, folder), arguments)


@described(tr_later("Copy the lessons to a workspace. Never overwrites an edit."))
def init(folder: Workspace = None, course: CourseFolder = None, language: Language = None) -> None:
    from kit.course.workspace import copies

    folder = copies.locate(folder)
    chosen = chosen_edition(course, language, folder)
    is_switch = (folder / MANIFEST).exists() and not speaks(folder, chosen.language)
    for name, change in copies.init(folder, chosen).items():
        if change is not copies.Change.CURRENT:
            print(change.describe(name, chosen))
    if chosen.language not in chosen.languages:
        print(tr("This course has no edition in this language, so its lessons stay as they are."))
    if is_switch:
        print(
            tr(
                "The language has changed. If JupyterLab is still open, save your lessons there, "
                "and choose Overwrite if it asks. Then stop it, and run `kit lab` again."
            )
        )
    print(tr("Your workspace is {folder}", folder=folder.resolve()), flush=True)


@described(tr_later("Show what you have passed, and what is next."))
def progress(folder: Workspace = None, course: CourseFolder = None) -> None:
    from kit.course.workspace.copies import existing
    from kit.view.cards.board import progress_in

    folder = existing(folder)
    print(progress_in(folder, chosen_edition(course, None, folder)))


@described(
    tr_later(
        "Replace a lesson with the original, and keep a backup of yours. Save and close it first."
    )
)
def reset(
    lesson: Annotated[str, typer.Argument(help=tr_later("Its number or name."))],
    folder: Workspace = None,
    course: CourseFolder = None,
) -> None:
    from kit.course.workspace import copies

    folder = copies.existing(folder)
    restored, backup = copies.reset(folder, lesson, chosen_edition(course, None, folder))
    if backup:
        print(tr("Your version, as it was last saved, is kept as {backup}", backup=backup))
    print(
        tr(
            "Restored {file}. If it is open, its unsaved changes are in no file yet. To keep "
            "them, choose File > Save Notebook As, give a new name, and open the lesson again. "
            "Otherwise choose File > Reload Notebook from Disk.",
            file=restored,
        )
    )
    if "JPY_PARENT_PID" in os.environ:  # Jupyter sets this for a kernel, and `!kit` inherits it.
        print(
            tr(
                "Delete this cell, or it will reset the lesson each time that it runs. "
                "In a notebook, `%restore` is safer: it never replaces a file."
            )
        )


@described(tr_later("Grade an answer. Exit status: 0 passed, 1 not passed, 2 wrong call."))
def check(
    name: Annotated[str, typer.Argument(help=tr_later("The exercise."))],
    file: Annotated[Path, typer.Argument(help=tr_later("A .py file with your answer."))],
    as_json: Annotated[
        bool, typer.Option("--json", help=tr_later("Print the verdict as JSON."))
    ] = False,
    course: CourseFolder = None,
    language: Language = None,
) -> None:
    from kit.grading.grader import grade_file
    from kit.grading.private import grade_fully

    exercise = chosen_edition(course, language).exercise(name)
    if not file.is_file():
        raise CourseError(tr("There is no file {file}. Give the path of your answer.", file=file))
    if file.suffix == ".ipynb":
        raise CourseError(tr("`kit check` takes a .py file. For notebooks, use `kit grade`."))
    verdict = grade_file(exercise, file, grader=grade_fully)
    fields = {"exercise": verdict.exercise, "verdict": verdict.verdict, "message": verdict.message}
    print(json.dumps(fields) if as_json else verdict.message)
    raise typer.Exit(0 if verdict.verdict == "passed" else 1)


COMMANDS = (lab, init, progress, reset, check)
