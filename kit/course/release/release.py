"""Write the learners' copy of a course, which has no solutions and no private checks."""

import hashlib
import json
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import BaseModel

from kit.catalog.course import RELEASE_FILE, Course, read_course
from kit.catalog.errors import CourseError
from kit.catalog.exercise import Exercise
from kit.catalog.files import write_atomically, writing
from kit.catalog.folders import LOCALES, edition_folder, files_in
from kit.catalog.lesson import Lesson
from kit.catalog.settings import SETTINGS_FILE
from kit.course.parallel import run_all
from kit.course.release.editions import refuse_stale_editions, released_catalogs
from kit.course.release.imports import imported_modules
from kit.course.release.leaks import is_spare, refuse_leaks
from kit.grading.grader import grade
from kit.text.translation import ENGLISH

_SOURCE_FOLDERS = ("notebooks", "exercises", "solutions", LOCALES)
_LESSON_LINK = re.compile(r"\[([^\[\]]*)\]\(([\w-]+\.ipynb)(#[^)\"]*)?\)")


class _Record(BaseModel):
    """What `release.json` holds: a hash of each file, so that a later change is noticed."""

    version: Literal[1]
    files: dict[str, str]


def release(course: Course, folder: Path) -> Course:
    """Write the copy, or update an earlier one. It holds the bundled lessons that it includes."""
    course = course.in_language(ENGLISH)
    course.require_original()
    if any(folder.resolve().is_relative_to(course.root / name) for name in _SOURCE_FOLDERS):
        raise CourseError(f"{folder} is part of the course itself. Name another folder.")
    files = _public_files(course)
    refuse_leaks(files, course)
    refuse_stale_editions(course)
    for language in course.languages[1:]:
        edition = course.in_language(language)
        translated = _translated_files(edition, files)
        refuse_leaks(translated, edition)
        public = {path for name, path in _sources(course).items() if name in files}
        files |= translated | released_catalogs(course, language, public)
    with writing(folder):
        earlier = _replaceable_files(folder, files)
        _try_solutions(course, files)
        # `release.json` is written before and after the files, so that a release that was stopped
        # can be run again.
        _write_record(folder, earlier)
        _write(folder, files)
        for name in earlier.keys() - files.keys():
            (folder / name).unlink(missing_ok=True)
            with suppress(OSError):  # The folder still holds other files.
                (folder / name).parent.rmdir()
        _write_record(folder, {name: _hash(content) for name, content in files.items()})
    return read_course(folder)


def spare_files(course: Course) -> list[str]:
    """The backups and copies among the course's files. They often hold answers, so they stay."""
    return [name for name, path in _sources(course).items() if is_spare(path, course.root)]


def _sources(course: Course) -> dict[str, Path]:
    """Only what is listed here is released, so any other file of the instructor's stays private."""
    files = {f"notebooks/{name}": path for name, path in course.workspace_files().items()}
    for name, path in files_in(course.root / "exercises").items():
        files[f"exercises/{name}"] = path
    for exercise in course.exercises.values():
        files |= {
            exercise.path_in_course(path): path for path in files_in(exercise.folder).values()
        }
    return files


def _public_files(course: Course) -> dict[str, bytes]:
    files = {name: path.read_bytes() for name, path in _sources(course).items()}
    files |= {f"notebooks/{name}": content for name, content in _taken_lessons(course).items()}
    for name in spare_files(course):
        del files[name]
    return {SETTINGS_FILE: _settings(course)} | files | imported_modules(course.root, files)


def _translated_files(edition: Course, english: dict[str, bytes]) -> dict[str, bytes]:
    """The files of a workspace that are in the English copy, and are different in this edition."""
    folder = edition_folder(Path(), edition.language).as_posix()
    files = {name: path.read_bytes() for name, path in edition.workspace_files().items()}
    return {
        f"{folder}/{name}": content
        for name, content in (files | _taken_lessons(edition)).items()
        if english.get(f"notebooks/{name}", content) != content
    }


def _taken_lessons(course: Course) -> dict[str, bytes]:
    """The bundled lessons that a course includes."""
    taken = [lesson for lesson in course.lessons if lesson not in course.own_lessons]
    return {lesson.file: _without_broken_links(lesson, course) for lesson in taken}


def _settings(course: Course) -> bytes:
    """`course.toml` without its comments. TOML reads texts and numbers as JSON writes them."""
    literal = partial(json.dumps, ensure_ascii=False)
    lessons = [each for each in course.lessons if not is_spare(each.path, course.root)]
    start = course.start if course.start in lessons or not lessons else lessons[0]
    lines = [f"version = {course.settings.version}", f"start = {literal(start.file)}"]
    if course.settings.address:
        lines.append(f"address = {literal(course.settings.address)}")
    points = [
        f"{literal(name)} = {points}"
        for name, points in course.points.items()
        if not is_spare(course.exercise(name).folder, course.root)
    ]
    return "\n".join([*lines, "", "[points]", *points, ""]).encode()


def _without_broken_links(lesson: Lesson, course: Course) -> bytes:
    """A link to a bundled lesson that the course does not include becomes plain text."""
    present = {each.file for each in course.lessons}
    text = lesson.path.read_text(encoding="utf-8")
    return _LESSON_LINK.sub(lambda link: link[0] if link[2] in present else link[1], text).encode()


def _try_solutions(course: Course, files: dict[str, bytes]) -> None:
    """Checks that need a private file would fail every learner, so try them in a trial copy."""

    def attempt(exercise: Exercise, copy: Course) -> None:
        verdict = grade(copy.exercise(exercise.name), exercise.solution)
        if verdict.verdict != "passed" and verdict.coded_cause.kind != "missing_package":
            raise CourseError(
                f"The solution of {exercise.name} does not pass in the learners' copy. Run "
                f"`kit verify`, and make sure that checks.py needs no private file.\n"
                f"{verdict.message}"
            )

    with TemporaryDirectory(prefix="whichway-") as temporary:
        _write(Path(temporary), files)
        copy = read_course(Path(temporary))
        solved = [
            each
            for each in course.own_exercises.values()
            if each.has_solution and each.name in copy.exercises
        ]
        run_all([partial(attempt, exercise, copy) for exercise in solved], "Trying the copy")


def _replaceable_files(folder: Path, files: dict[str, bytes]) -> dict[str, str]:
    """The files of an earlier release in `folder`. Anyone's own work there is a reason to stop."""
    record = folder / RELEASE_FILE
    if not record.exists():
        if files_in(folder):
            raise CourseError(f"{folder} already holds other files. Name a new or empty folder.")
        return {}
    try:
        earlier = _Record.model_validate_json(record.read_bytes()).files
    except ValueError:
        raise CourseError(
            f"{record} is damaged, or is from a newer Whichway. Name a new folder."
        ) from None
    present = files_in(folder)
    for name in present.keys() & (earlier.keys() | files.keys()):
        content = present[name].read_bytes()
        if content != files.get(name) and _hash(content) != earlier.get(name):
            raise CourseError(
                f"{present[name]} was changed after the last release, and would be lost. "
                "Move it away, or name a new folder."
            )
    return {name: digest for name, digest in earlier.items() if name in present}


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        write_atomically(folder / name, content, durable=False)


def _write_record(folder: Path, hashes: dict[str, str]) -> None:
    record = _Record(version=1, files=hashes).model_dump_json(indent=2)
    write_atomically(folder / RELEASE_FILE, record.encode())


def _hash(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()  # Git may change line ends.
