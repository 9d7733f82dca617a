"""The `kit` command: arguments in, words out.

Each command imports what it needs when it runs, so that `kit check` does not wait for Jupyter.
"""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from kit.course.errors import CourseError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

WORKSPACE_HELP = "The workspace. Default: the one you are in, or whichway-course."
Workspace = Annotated[Path | None, typer.Argument(metavar="[DIR]", help=WORKSPACE_HELP)]


@app.callback()
def main(context: typer.Context) -> None:
    """Whichway: a JupyterLab course on control flow in agent graphs."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    context.with_resource(_refusals())


@app.command()
def lab(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[DIR] [-- JUPYTER_ARGS]", help=WORKSPACE_HELP)
    ] = None,
) -> None:
    """Set up a workspace, then open JupyterLab on the start page."""
    from kit.course.lab import launch
    from kit.course.workspace import locate

    arguments = arguments or []
    names_folder = arguments and not arguments[0].startswith("-")
    folder = locate(Path(arguments.pop(0)) if names_folder else None)
    init(folder)
    launch(folder, arguments)


@app.command()
def init(folder: Workspace = None) -> None:
    """Copy the lessons to a workspace. Never overwrites an edit."""
    from kit.course import workspace

    folder = workspace.locate(folder)
    changes = workspace.init(folder)
    for name, change in changes.items():
        if change is not workspace.Change.CURRENT:
            print(change.value.format(name=name))
    print(f"Your workspace is {folder.resolve()}", flush=True)


@contextmanager
def _refusals() -> Iterator[None]:
    """Turn a request that cannot be met into one line and exit status 2."""
    try:
        yield
    except CourseError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(2) from None
