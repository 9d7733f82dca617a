"""Copy lessons to a workspace. Nothing here overwrites an edit without a backup."""

from enum import Enum
from itertools import count
from pathlib import Path

from nbformat.sign import NotebookNotary

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically, writing
from kit.catalog.lookup import MANIFEST, link_to_course
from kit.course.notebooks import read_notebook
from kit.course.workspace.manifest import fingerprint, read_manifest, write_manifest

DEFAULT = Path("whichway-course")
# Not hidden, since JupyterLab cannot open a hidden folder.
BACKUPS = "whichway-backups"


class Change(Enum):
    """What `init` did with one file, in the words that the learner reads."""

    ADDED = "Added {name}."
    UPDATED = "Updated {name}."
    CURRENT = "{name} is up to date."
    EDITED = "Kept your edited {name}."
    EDITED_AND_OUTDATED = "Kept your edited {name}. For the newer one: kit reset {name}"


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
        copied = read_manifest(workspace)
        link_to_course(workspace, course)
        before = dict(copied)
        for name, original in course.workspace_files().items():
            latest = fingerprint(original)
            change = changes[name] = _compare(workspace / name, copied.get(name), latest)
            if change in (Change.ADDED, Change.UPDATED):
                write_atomically(workspace / name, original.read_bytes())
            if change in (Change.ADDED, Change.UPDATED, Change.CURRENT):
                copied[name] = latest
        # This comes last. If the command is stopped earlier, the next run finishes the job.
        if copied != before:
            write_manifest(workspace, copied)
    _trust([lesson.path for lesson in course.lessons])
    return changes


def reset(workspace: Path, name: str, course: Course) -> tuple[Path, Path | None]:
    """Restore one lesson. Returns its path, and its backup's if there was a file to keep."""
    original = course.lesson(name).path
    lesson = workspace / original.name
    with writing(workspace):
        copied = read_manifest(workspace)
        backup = _back_up(lesson) if lesson.exists() else None
        write_atomically(lesson, original.read_bytes())
        write_manifest(workspace, copied | {lesson.name: fingerprint(original)})
    _trust([original])
    return lesson, backup


def _compare(copy: Path, as_copied: str | None, latest: str) -> Change:
    if not copy.exists():
        return Change.ADDED
    now = fingerprint(copy)
    if now == latest:
        return Change.CURRENT
    if now == as_copied:
        return Change.UPDATED
    if copy.suffix == ".ipynb" and as_copied not in (latest, None):
        return Change.EDITED_AND_OUTDATED
    return Change.EDITED


def _back_up(lesson: Path) -> Path:
    names = (lesson.parent / BACKUPS / f"{lesson.stem}-{n}.ipynb" for n in count(1))
    backup = next(name for name in names if not name.exists())
    write_atomically(backup, lesson.read_bytes())
    return backup


def _trust(originals: list[Path]) -> None:
    """Sign the lessons and so their exact copies. JupyterLab hides unsigned pictures."""
    with NotebookNotary() as notary:  # type: ignore[no-untyped-call]
        for original in originals:
            notary.sign(read_notebook(original))
