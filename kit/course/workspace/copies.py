"""Copy lessons to a workspace. Nothing here overwrites an edit without a backup."""

import sqlite3
import sys
from enum import Enum
from itertools import count
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir
from nbformat.sign import NotebookNotary

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically, writing
from kit.catalog.fresh_copies import restore_command
from kit.catalog.lookup import BACKUPS, MANIFEST, link_to_course
from kit.catalog.manifest import Manifest, fingerprint, read_manifest, release_of, write_manifest
from kit.course.notebooks import read_notebook

DEFAULT = Path("whichway-course")


class Change(Enum):
    """What `init` did with one file, in the words that the learner reads."""

    ADDED = "Added {name}."
    UPDATED = "Updated {name}."
    CURRENT = "{name} is up to date."
    EDITED = "Kept your edited {name}."
    EDITED_AND_OUTDATED = (
        "Kept your edited {name}. It has a newer version. To get that, run `{restore}` in a cell."
    )
    NEWER = "Kept {name}, which is from a newer Whichway than this one. Upgrade this one."

    def describe(self, name: str, course: Course) -> str:
        commands = {lesson.file: restore_command(lesson, course) for lesson in course.lessons}
        return self.value.format(name=name, restore=commands.get(name))


def locate(folder: Path | None) -> Path:
    """The folder given, else the current folder if it is a workspace, else the default one."""
    return folder or (Path() if MANIFEST.exists() else DEFAULT)


def existing(folder: Path | None) -> Path:
    """As `locate`, for a workspace that has to be there already."""
    workspace = locate(folder)
    if not (workspace / MANIFEST.parent).is_dir():
        raise CourseError(
            f"There is no workspace in {workspace}. Name its folder, or make one with `kit init`."
        )
    return workspace


def init(workspace: Path, course: Course) -> dict[str, Change]:
    """Add what is missing, update what was not edited, and say what became of each file."""
    changes = {}
    with writing(workspace):
        manifest = read_manifest(workspace)
        link_to_course(workspace, course)
        for name, original in course.workspace_files().items():
            latest = fingerprint(original)
            change = changes[name] = _compare(workspace, name, latest, manifest, course)
            if change in (Change.ADDED, Change.UPDATED):
                write_atomically(workspace / name, original.read_bytes())
            if change in (Change.ADDED, Change.UPDATED, Change.CURRENT):
                manifest.files[name] = latest
        if not manifest.is_newer_than(course):
            manifest.release = release_of(course) or manifest.release
        # This comes last. If the command is stopped earlier, the next run finishes the job.
        if manifest != read_manifest(workspace):
            write_manifest(workspace, manifest)
    _trust([lesson.path for lesson in course.lessons])
    return changes


def reset(workspace: Path, name: str, course: Course) -> tuple[Path, Path | None]:
    """Restore one lesson. Returns its path, and its backup's if there was a file to keep."""
    original = course.lesson(name).path
    lesson = workspace / original.name
    with writing(workspace):
        manifest = read_manifest(workspace)
        backup = _back_up(lesson) if lesson.exists() else None
        write_atomically(lesson, original.read_bytes())
        manifest.files[lesson.name] = fingerprint(original)
        write_manifest(workspace, manifest)
    _trust([original])
    return lesson, backup


def _compare(workspace: Path, name: str, latest: str, manifest: Manifest, course: Course) -> Change:
    copy, as_copied = workspace / name, manifest.files.get(name)
    if not copy.exists():
        return Change.ADDED
    now = fingerprint(copy)
    if now == latest:
        return Change.CURRENT
    if manifest.is_newer_than(course) and as_copied != latest:
        return Change.NEWER
    if now == as_copied:
        return Change.UPDATED
    is_lesson = any(lesson.file == name for lesson in course.lessons)
    if is_lesson and as_copied and latest not in (as_copied, *manifest.fresh_copies.values()):
        return Change.EDITED_AND_OUTDATED
    return Change.EDITED


def _back_up(lesson: Path) -> Path:
    names = (lesson.parent / BACKUPS / f"{lesson.stem}-{n}.ipynb" for n in count(1))
    backup = next(name for name in names if not name.exists())
    write_atomically(backup, lesson.read_bytes())
    return backup


def _trust(originals: list[Path]) -> None:
    """Sign the lessons, because JupyterLab hides the pictures of an unsigned notebook.

    The signature is also valid for an exact copy of a lesson.
    """
    try:
        with NotebookNotary() as notary:  # type: ignore[no-untyped-call]
            for original in originals:
                notary.sign(read_notebook(original))
    except (OSError, sqlite3.Error):
        print(
            f"Cannot write to {jupyter_data_dir()}, where Jupyter lists the notebooks that it "
            "trusts. A lesson's pictures will appear only when you run its cells. To avoid that, "
            "set JUPYTER_DATA_DIR to a folder that you can write to.",
            file=sys.stderr,
        )
