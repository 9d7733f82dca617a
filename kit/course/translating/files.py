"""Translate the files that a lesson puts into a workspace."""

import re
from pathlib import Path

from nbformat import NotebookNode

from kit.catalog.course import Course
from kit.catalog.folders import files_in
from kit.catalog.lesson import Lesson
from kit.catalog.passages import Translate
from kit.catalog.passages.markdown import translated_markdown
from kit.catalog.passages.python import translated_python
from kit.catalog.questions import FOLDER
from kit.course.authoring.minutes import with_true_minutes, without_minutes


def translated_cell(cell: NotebookNode, translate: Translate, course: Course) -> str:
    source: str = cell.source
    if cell.cell_type == "code":
        return translated_python(source, translate, "Code cell")
    if cell.cell_type == "markdown":
        text = translated_markdown(without_minutes(source, course), translate, "Text")
        return with_true_minutes(text, course)
    return source


def questions_file_of(name: str, course: Course) -> Path | None:
    """The course's own file of questions that a cell means by `name`."""
    folder = course.root / "notebooks" / FOLDER
    stems = [name]
    for lesson in course.own_lessons:
        if lesson.is_called(name):
            stems += [lesson.path.stem, *lesson.path.stem.split("_", 1)]
    return next(filter(Path.exists, (folder / f"{stem}.toml" for stem in stems)), None)


def apps_of(lesson: Lesson, course: Course) -> list[Path]:
    """The Python files in folders beside the lessons that this lesson is the first to name."""

    def first_to_name(file: Path) -> Lesson | None:
        name = re.compile(
            rf"\b{re.escape(file.parent.name)}\b.*\b{re.escape(file.stem)}\b".encode()
        )
        return next(
            (each for each in course.own_lessons if name.search(each.path.read_bytes())), None
        )

    files = files_in(course.root / "notebooks")
    apps = [file for name, file in files.items() if "/" in name and file.suffix == ".py"]
    return [file for file in apps if first_to_name(file) == lesson]
