"""The `kit` command: read the arguments, do the work, and print the result.

Each command imports what it needs when it runs, so that `kit check` does not wait for Jupyter.
"""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from kit.catalog.course import Course, read_course
from kit.catalog.errors import CourseError
from kit.catalog.lookup import MANIFEST, find_course
from kit.course.quick_start import skip_iri_grammar

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

WORKSPACE_HELP = "The workspace. Default: the one you are in, or whichway-course."
Workspace = Annotated[Path | None, typer.Argument(metavar="[DIR]", help=WORKSPACE_HELP)]
COURSE_HELP = "The course. Default: the workspace's, a course.toml above, or the bundled one."
CourseFolder = Annotated[Path | None, typer.Option("--course", metavar="DIR", help=COURSE_HELP)]
Lessons = Annotated[
    list[str] | None, typer.Argument(metavar="[LESSON]...", help="Numbers or names. Default: all.")
]


@app.callback()
def main(context: typer.Context) -> None:
    """Whichway: a JupyterLab course on control flow in agent graphs."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    skip_iri_grammar()
    context.with_resource(_refusals())


@app.command()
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
    launch(folder, _course(course, folder), arguments)


@app.command()
def init(folder: Workspace = None, course: CourseFolder = None) -> None:
    """Copy the lessons to a workspace. Never overwrites an edit."""
    from kit.course.workspace import copies

    folder = copies.locate(folder)
    chosen = _course(course, folder)
    for name, change in copies.init(folder, chosen).items():
        if change is not copies.Change.CURRENT:
            print(change.describe(name, chosen))
    print(f"Your workspace is {folder.resolve()}", flush=True)


@app.command()
def check(
    name: Annotated[str, typer.Argument(help="The exercise.")],
    file: Annotated[Path, typer.Argument(help="A .py file with your answer.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
    course: CourseFolder = None,
) -> None:
    """Grade an answer. Exit status: 0 passed, 1 not passed, 2 wrong call."""
    from kit.grading.grader import grade_file
    from kit.grading.private import grade_fully

    exercise = _course(course).exercise(name)
    if not file.is_file():
        raise CourseError(f"There is no file {file}. Give the path of your answer.")
    if file.suffix == ".ipynb":
        raise CourseError("`kit check` takes a .py file. For notebooks, use `kit grade`.")
    verdict = grade_file(exercise, file, grader=grade_fully)
    fields = {"exercise": verdict.exercise, "verdict": verdict.verdict, "message": verdict.message}
    print(json.dumps(fields) if as_json else verdict.message)
    raise typer.Exit(0 if verdict.verdict == "passed" else 1)


@app.command()
def diagnose(
    target: Annotated[
        str,
        typer.Argument(
            help="app.py:graph, package.module:graph, a langgraph.json, a run or a SQLite file."
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
    notices: Annotated[
        bool, typer.Option("--notices", help="Also list notices. They never change the status.")
    ] = False,
    ignore: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE[:NODE]", help="Leave out these findings. Can be repeated."),
    ] = None,
) -> None:
    """List the findings of a graph or a run. Exit status: 0 none, 1 some, 2 wrong call."""
    from kit.project import report
    from kit.project.ignoring import diagnose_without

    diagnoses = diagnose_without(target, ignore or [], notices)
    (report.print_json if as_json else report.print_text)(diagnoses)
    raise typer.Exit(report.exit_status(diagnoses))


@app.command()
def show(
    target: Annotated[
        str, typer.Argument(help="A saved run, a SQLite file, or app.py:graph with a checkpointer.")
    ],
    graph: Annotated[
        str | None,
        typer.Option("--app", metavar="app.py:graph", help="The graph that wrote the threads."),
    ] = None,
    thread: Annotated[str | None, typer.Option(metavar="ID", help="Show this thread.")] = None,
    newest: Annotated[
        int | None, typer.Option(metavar="N", help="Read only the N threads that were used last.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Count only turns from this date or time on.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="Count only turns before this date or time.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the page here, and do not open it.")
    ] = None,
) -> None:
    """Write one web page for a saved run, a thread, or all the threads of a database."""
    from kit.project.importing import TargetError
    from kit.project.show import Request, show

    given = {"newest": newest, "since": since, "until": until}
    limits = {name: value for name, value in given.items() if value is not None}
    try:
        print(*show(Request(target, graph, thread, limits), out), sep="\n")
    except TargetError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(2) from None


@app.command()
def progress(folder: Workspace = None, course: CourseFolder = None) -> None:
    """Show what you have passed, and what is next."""
    from kit.course.workspace.copies import existing
    from kit.view.cards.board import progress_in

    folder = existing(folder)
    print(progress_in(folder, _course(course, folder)))


@app.command()
def reset(
    lesson: Annotated[str, typer.Argument(help="Its number or name.")],
    folder: Workspace = None,
    course: CourseFolder = None,
) -> None:
    """Replace a lesson with the original, and keep a backup of yours. Save and close it first."""
    from kit.course.workspace import copies

    folder = copies.existing(folder)
    restored, backup = copies.reset(folder, lesson, _course(course, folder))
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


@app.command()
def new(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder.")]) -> None:
    """Start a course of your own, with one lesson and one exercise."""
    from kit.course.new import new_course

    course = new_course(folder)
    print(f"Your course is in {course.root}. Its README.md says what to do next.")


@app.command()
def release(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the copy.")],
    course: CourseFolder = None,
) -> None:
    """Write the learners' copy of a course, without solutions or private checks."""
    from kit.course.release.release import release, spare_files

    original = _course(course)
    copy = release(original, folder)
    for name in spare_files(original):
        print(f"{name} is left out, because it is named as a backup or a copy.")
    print(f"Lessons: {len(copy.lessons)}. Exercises: {len(copy.exercises)}.")
    print(f"The learners' copy is in {copy.root}. They open it with `kit lab --course DIR`.")


@app.command()
def grade(
    path: Annotated[
        Path,
        typer.Argument(help="A download from Canvas, Moodle or Blackboard, or any folder or zip."),
    ],
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the verdicts.")] = None,
    scores: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the points.")] = None,
    feedback: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a page for each student.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAMES", help="Exercises or lessons, with commas. Default: all."),
    ] = None,
    worksheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The platform's CSV of the class, which gives the ids."),
    ] = None,
    name_encoding: Annotated[
        str, typer.Option(metavar="NAME", help="The encoding of the file names, such as gbk.")
    ] = "utf-8",
    course: CourseFolder = None,
) -> None:
    """Grade a class. It runs the students' code, and is no sandbox.

    Without --csv, --scores and --feedback, it writes all three to the folder PATH-grades.
    """
    from kit.course.gradebook.grade_class import grade_class
    from kit.course.gradebook.outputs import Outputs
    from kit.course.gradebook.summary import summary

    outputs = Outputs(csv, scores, feedback) if csv or scores or feedback else Outputs.beside(path)
    gradebook, written = grade_class(
        path, outputs, _course(course), only or [], name_encoding, worksheet
    )
    print(summary(gradebook), "", *written, sep="\n")


@app.command()
def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the site.")],
    course: CourseFolder = None,
) -> None:
    """Build the course as a static site, which runs in a browser with nothing to install."""
    from kit.course.site.build import build_site

    build_site(_course(course), folder)
    print(f"The site is in {folder}. Publish that folder with any static web server.")


@app.command()
def verify(lessons: Lessons = None, course: CourseFolder = None) -> None:
    """Check the course, or some lessons and their exercises. Exit status: 0 or 1."""
    from kit.course.authoring.verify import verify

    found = verify(_course(course), lessons or [])
    for lesson, minutes in found.minutes.items():
        print(f"{lesson} takes {minutes.whole} minutes, and its core takes {minutes.core}.")
    _conclude(found.problems, f"Lessons: {len(found.lessons)}. Exercises: {len(found.exercises)}.")


@app.command()
def refresh(
    lessons: Lessons = None,
    redraw: Annotated[
        bool, typer.Option("--redraw", help="Store new pictures even where nothing else changed.")
    ] = False,
    course: CourseFolder = None,
) -> None:
    """Run the course's lessons again, and store their starters and outputs."""
    from kit.course.authoring.refresh import refresh_all

    changed, problems = refresh_all(_course(course), lessons or [], redraw=redraw)
    for lesson in changed:
        print(f"Refreshed {lesson.name}.")
    _conclude(problems, f"Lessons changed: {len(changed)}.")


@app.command()
def mutate(
    wanted: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Exercises. Default: all.")
    ] = None,
    course: CourseFolder = None,
) -> None:
    """Break each solution in small ways, and list the breaks that still pass."""
    from kit.course.authoring.mutate import report_holes

    chosen = _course(course)
    chosen.require_original()
    exercises = [chosen.exercise(name) for name in wanted or chosen.own_exercises]
    _conclude(report_holes(exercises), f"Exercises: {len(exercises)}.")


def _course(chosen: Path | None, workspace: Path | None = None) -> Course:
    """The course that `--course` names, else the workspace's, else the one found from here."""
    if chosen:
        return read_course(chosen)
    if workspace and (workspace / MANIFEST.parent).is_dir():
        return find_course(workspace)
    return find_course(Path())


def _conclude(problems: list[str], tally: str) -> None:
    for problem in problems:
        print(problem, end="\n\n")
    print(tally, f"Problems: {len(problems) or 'none'}.")
    raise typer.Exit(1 if problems else 0)


@contextmanager
def _refusals() -> Iterator[None]:
    """Turn a request that cannot be met into one line and exit status 2."""
    try:
        yield
    except CourseError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(2) from None


if __name__ == "__main__":  # `python -m kit.cli` works where `kit` is not on the PATH.
    app(prog_name="kit")
