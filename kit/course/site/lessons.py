"""Prepare the copy of a course that a site publishes."""

import hashlib
import json
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path

from nbformat import NotebookNode

from kit.catalog.course import RELEASE_FILE, Course, read_course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically
from kit.catalog.folders import BUNDLED, CACHES, LOCALES, files_in
from kit.catalog.lesson import Lesson
from kit.catalog.settings import SETTINGS_FILE
from kit.course.notebooks import code_cells, read_notebook
from kit.course.release.release import release

KERNELSPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def copy_for_site(course: Course, folder: Path) -> Course:
    """Copy the course to `folder`. Of an instructor's course, only the release is copied."""
    ignore = shutil.ignore_patterns(".*", "__pycache__")
    if (course.root / RELEASE_FILE).exists():
        shutil.copytree(course.root, folder, ignore=ignore)
    elif course.root == BUNDLED:
        for name in ("notebooks", "exercises", "solutions"):
            shutil.copytree(course.root / name, folder / name, ignore=ignore)
        shutil.copytree(
            course.root / LOCALES, folder / LOCALES, ignore=shutil.ignore_patterns("*.po")
        )
        shutil.copy(course.root / SETTINGS_FILE, folder)
    else:
        release(course, folder)
    for name in files_in(folder / "notebooks"):
        if set(name) & set("%#?"):  # JupyterLite would read it as part of an address.
            raise CourseError(f"A site cannot hold notebooks/{name}. Rename it, without %, # or ?.")
    copy = read_course(folder)
    stamped = set()
    for language in copy.languages:  # English is first, and stands in for what is not translated.
        for lesson in copy.in_language(language).lessons:
            if lesson.path not in stamped:
                _stamp(lesson, language)
                stamped.add(lesson.path)
    return copy.in_language(course.language)


def _stamp(lesson: Lesson, language: str) -> None:
    notebook = read_notebook(lesson.path)
    notebook.metadata.kernelspec = KERNELSPEC
    # With this, web/lessons.js can tell what a stored notebook is, and whether it was edited.
    notebook.metadata.whichway = {
        "version": 1,
        "lesson": lesson.file,
        "language": language,
        "cells_sha256": hash_of_cells(notebook),
    }
    for cell in code_cells(notebook):
        cell.metadata.trusted = True  # JupyterLab hides the pictures of other cells.
    # nbformat would remove `trusted`.
    write_atomically(lesson.path, json.dumps(notebook).encode(), durable=False)


def left_out(folder: Path, published: Collection[str], within: str = "") -> Iterator[str]:
    """Each file in `folder` that is not published, whatever the reason. A whole folder is one."""
    for path in sorted(folder.glob("*")):
        name = f"{within}{path.name}"
        if any(each.startswith(f"{name}/") for each in published):
            yield from left_out(path, published, f"{name}/")
        elif name not in published and path.name not in CACHES:
            yield name


def lesson_hashes(course: Course) -> dict[str, str]:
    """The hash of each lesson's cells, by its file name."""
    return {lesson.file: hash_of_cells(read_notebook(lesson.path)) for lesson in course.lessons}


def hash_of_cells(notebook: NotebookNode) -> str:
    """A hash of the text of the cells. Running a notebook does not change it."""
    texts = [cell.source for cell in notebook.cells if cell.source.strip()]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()
