"""The arguments that several commands take."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from kit.catalog.course import Course, read_course
from kit.catalog.errors import CourseError
from kit.catalog.language import language_called, languages_with, remembered_language
from kit.catalog.lookup import MANIFEST, find_course
from kit.text.translation import ENGLISH, current_language, set_language, tr_later

WORKSPACE_HELP = tr_later("The workspace. Default: the one you are in, or whichway-course.")
Workspace = Annotated[Path | None, typer.Argument(metavar="[DIR]", help=WORKSPACE_HELP)]
COURSE_HELP = tr_later(
    "The course. Default: the workspace's, a course.toml above, or the bundled one."
)
CourseFolder = Annotated[Path | None, typer.Option("--course", metavar="DIR", help=COURSE_HELP)]


def _speak(name: str | None) -> str | None:
    """Use the language from the start, so that the help and any refusal are in it too."""
    if name is not None:
        with suppress(CourseError):  # It may be a language that only the course has.
            set_language(language_called(name, languages_with(read_course())))
    return name


def language_option(help: str) -> Any:
    return typer.Option("--lang", metavar="CODE", help=help, callback=_speak, is_eager=True)


LANGUAGE_HELP = tr_later("The language, such as en or zh. Default: the workspace's, or English.")
Language = Annotated[str | None, language_option(LANGUAGE_HELP)]


def chosen_edition(
    chosen: Path | None, language: str | None, workspace: Path | None = None
) -> Course:
    """The course in the language of `--lang`, else of the workspace. That language is then used."""
    if language is None and workspace and (workspace / MANIFEST.parent).is_dir():
        set_language(remembered_language(workspace) or ENGLISH)
    course = chosen_course(chosen, workspace)
    set_language(language_called(language, languages_with(course)))
    return course.in_language(current_language())


def chosen_course(chosen: Path | None, workspace: Path | None = None) -> Course:
    """The course that `--course` names, else the workspace's, else the one found from here."""
    if chosen:
        return read_course(chosen)
    if workspace and (workspace / MANIFEST.parent).is_dir():
        return find_course(workspace)
    return find_course(Path())
