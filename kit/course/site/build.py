"""Build a course's site, and put it in a folder without deleting anyone's own files."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import BaseModel

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically, writing
from kit.catalog.folders import LOCALES
from kit.course.site.bundle import add_kit, write_bundles
from kit.course.site.downloads import (
    fetch_runtime,
    install_bundles,
    install_packages,
    require_tools,
)
from kit.course.site.editions import offered_languages
from kit.course.site.jupyterlite import RUNTIME, build_for_course, listed_files
from kit.course.site.lessons import copy_for_site, left_out
from kit.course.site.on_demand import FOLDER

RECORD_FILE = "whichway-site.json"

_COURSE_FOLDERS = ("notebooks", "exercises", "solutions", LOCALES, "kit")
_LEFT_OUT = (
    "The site does not have notebooks/{name}. Hidden files, private files, empty folders and "
    "links to folders are left out. If a lesson needs it, rename it or put a copy in its place."
)


class _Record(BaseModel):
    """The files that a build wrote, which the next build may replace."""

    version: Literal[1]
    files: list[str]


def build_site(course: Course, folder: Path, tell: Callable[[str], None] = print) -> None:
    """Write the site to `folder`, or update the one that is there. `tell` gets each stage.

    The site has all the languages of the course, and opens in the one that `course` is in.
    """
    require_tools()
    if any(folder.resolve().is_relative_to(course.root / name) for name in _COURSE_FOLDERS):
        raise CourseError(f"{folder} is part of the course itself. Name another folder.")
    with writing(folder):
        earlier = _earlier_files(folder)
        folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="whichway-") as temporary:
        scratch = Path(temporary).resolve()
        site, packages = scratch / "site", scratch / "packages"
        published = copy_for_site(course, scratch / "course")
        tell("Downloading Python for the browser.")
        install_packages(packages)
        install_bundles(packages / FOLDER, scratch)
        fetch_runtime(scratch / RUNTIME, scratch)
        tell("Building JupyterLite.")
        build_for_course(published, packages, site, scratch)
        for name in left_out(course.root / "notebooks", listed_files(site)):
            tell(_LEFT_OUT.format(name=name))
        tell("Compiling the kit and the frameworks.")
        add_kit(packages, published.root)
        write_bundles(packages, scratch / RUNTIME, offered_languages(published))
        (scratch / RUNTIME).rename(site / RUNTIME)
        (site / ".nojekyll").touch()  # Or GitHub Pages leaves out names that begin with _.
        with writing(folder):
            _replace(folder, earlier, site)


def _earlier_files(folder: Path) -> set[str]:
    """The files of an earlier build. A folder that has none must hold only hidden files."""
    record = folder / RECORD_FILE
    if not record.exists():
        if any(folder.glob("[!.]*")):
            raise CourseError(f"{folder} already holds other files. Name a new or empty folder.")
        return set()
    try:
        return _files_in(folder) & set(_Record.model_validate_json(record.read_bytes()).files)
    except ValueError:
        raise CourseError(
            f"{record} is damaged, or is from a newer Whichway. Name a new folder."
        ) from None


def _replace(folder: Path, earlier: set[str], site: Path) -> None:
    files = _files_in(site)
    _write_record(folder, earlier | files)  # So that a build that was stopped can be run again.
    shutil.copytree(site, folder, dirs_exist_ok=True)
    for name in earlier - files:
        (folder / name).unlink()
        with suppress(OSError):  # The folder still holds other files.
            (folder / name).parent.rmdir()
    _write_record(folder, files)


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _write_record(folder: Path, files: set[str]) -> None:
    record = _Record(version=1, files=sorted(files))
    write_atomically(folder / RECORD_FILE, record.model_dump_json(indent=2).encode())
