"""The arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from kit.catalog.course import Course, read_course
from kit.catalog.lookup import MANIFEST, find_course

WORKSPACE_HELP = "The workspace. Default: the one you are in, or whichway-course."
Workspace = Annotated[Path | None, typer.Argument(metavar="[DIR]", help=WORKSPACE_HELP)]
COURSE_HELP = "The course. Default: the workspace's, a course.toml above, or the bundled one."
CourseFolder = Annotated[Path | None, typer.Option("--course", metavar="DIR", help=COURSE_HELP)]


def chosen_course(chosen: Path | None, workspace: Path | None = None) -> Course:
    """The course that `--course` names, else the workspace's, else the one found from here."""
    if chosen:
        return read_course(chosen)
    if workspace and (workspace / MANIFEST.parent).is_dir():
        return find_course(workspace)
    return find_course(Path())
