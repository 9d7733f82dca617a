"""Give a learner a lesson as the course has it, in a new file next to their own.

Their own notebook may be open, with changes that only the browser has. So it is never replaced.
"""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically, writing
from kit.catalog.language import other_editions
from kit.catalog.lesson import Lesson
from kit.catalog.lookup import link_to_course
from kit.catalog.manifest import fingerprint, read_manifest, write_manifest
from kit.text.translation import tr


class FreshCopy(NamedTuple):
    path: Path
    is_new: bool  # False if an earlier call made the copy.
    is_edited: bool


def fresh_copy(workspace: Path, lesson: Lesson, course: Course) -> FreshCopy:
    """Copy a lesson, unless the workspace already has a fresh copy of this version of it."""
    if workspace.resolve() == lesson.path.parent:
        raise CourseError(
            tr(
                "The notebooks in {folder} are the course's originals, so there is no other "
                "version to copy. To work on copies of them, start the course with `kit lab`.",
                folder=workspace,
            )
        )
    latest = fingerprint(lesson.path)
    with writing(workspace):
        manifest = read_manifest(workspace)
        for name, as_copied in manifest.fresh_copies.items():
            if as_copied == latest and (copy := workspace / name).exists():
                return FreshCopy(copy, is_new=False, is_edited=fingerprint(copy) != latest)
        copy = _free_path(workspace, lesson)
        link_to_course(workspace, course)
        write_atomically(copy, lesson.path.read_bytes())
        manifest.fresh_copies[copy.name] = latest
        write_manifest(workspace, manifest)
    return FreshCopy(copy, is_new=True, is_edited=False)


def outdated_lessons(workspace: Path, course: Course) -> list[Lesson]:
    """The lessons of which the course has a newer version than the learner has been given."""
    try:
        manifest = read_manifest(workspace)
    except CourseError:
        return []  # `kit init` reports it.
    if manifest.is_newer_than(course):
        return []
    lessons = [lesson for lesson in course.lessons if lesson.file in manifest.files]
    for edition in [course, *other_editions(course)]:  # Another language is no older version.
        paths = {lesson.file: lesson.path for lesson in edition.lessons}
        lessons = [
            lesson
            for lesson in lessons
            if fingerprint(paths[lesson.file])
            not in {manifest.files[lesson.file], *manifest.fresh_copies.values()}
        ]
    return lessons


def restore_command(lesson: Lesson, course: Course) -> str:
    """What to run in a cell for a fresh copy. It names the lesson by its number if it can."""
    number = lesson.path.stem.partition("_")[0]
    short = number.lstrip("0") or "0"
    is_unique = [each for each in course.lessons if each.is_called(short)] == [lesson]
    return f"%restore {short if number.isdigit() and is_unique else lesson.file}"


def lesson_of_copy(name: str) -> str:
    """`04_loops.ipynb` for `04_loops-fresh-2.ipynb`."""
    return f"{name.rpartition('-fresh')[0]}.ipynb"


def _free_path(workspace: Path, lesson: Lesson) -> Path:
    endings = ("-fresh" if number == 1 else f"-fresh-{number}" for number in count(1))
    paths = (workspace / f"{lesson.path.stem}{ending}.ipynb" for ending in endings)
    return next(path for path in paths if not path.exists())
