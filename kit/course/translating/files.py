"""Make the files of an edition from the English ones and the compiled catalogs."""

import json
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from kit.catalog.cells import TRANSLATED_ID, cell_id, question_address
from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.folders import files_in, passages_file
from kit.catalog.lesson import Lesson
from kit.catalog.passages import Translate
from kit.catalog.passages.compiled import translator
from kit.catalog.passages.markdown import translated_markdown
from kit.catalog.passages.python import translated_python
from kit.catalog.questions import FOLDER, VERSION, read_question_file
from kit.course.authoring.minutes import with_true_minutes, without_minutes
from kit.course.notebooks import code_cells, filled_in, read_notebook


def translated_notebook(lesson: Lesson, course: Course, language: str) -> NotebookNode:
    """The English lesson with the words of another language. Its outputs are still English."""
    translate = translator(passages_file(course.root, language, lesson.path.stem))
    edition, english = course.in_language(language), read_notebook(lesson.path)
    notebook = deepcopy(english)
    for cell in notebook.cells:
        cell.source = translated_cell(cell, translate, course)
    notebook = filled_in(notebook, lambda name: edition.exercise(name).starter)
    for cell, original in zip(notebook.cells, english.cells, strict=True):
        if cell.source != original.source:
            cell.metadata[TRANSLATED_ID] = cell_id(cell.source)
    return notebook


def translated_cell(cell: NotebookNode, translate: Translate, course: Course) -> str:
    source: str = cell.source
    if cell.cell_type == "code":
        return translated_python(source, translate, "Code cell")
    if cell.cell_type == "markdown":
        text = translated_markdown(without_minutes(source, course), translate, "Text")
        return with_true_minutes(text, course)
    return source


def side_files(course: Course, language: str, lessons: Sequence[Lesson]) -> dict[str, bytes]:
    """What stands beside these lessons in an edition. A file that no lesson owns is copied."""
    owners, files = owners_of_files(course), {}
    for name, file in files_in(course.root / "notebooks").items():
        if file not in owners and Lesson(file) not in course.own_lessons:
            files[name] = file.read_bytes()
        elif (owner := owners.get(file)) and owner in lessons:
            translate = translator(passages_file(course.root, language, owner.path.stem))
            files[name] = translated_file(file, translate).encode()
    return files


def translated_file(file: Path, translate: Translate) -> str:
    """An app, or a file of questions."""
    if file.suffix != ".py":
        return "\n".join([*_question_lines(file, translate), ""])
    try:
        return translated_python(file.read_text(encoding="utf-8-sig"), translate, "App")
    except UnicodeDecodeError:
        raise CourseError(f"Save {file} as UTF-8.") from None


def owners_of_files(course: Course) -> dict[Path, Lesson]:
    """The first lesson to use each app and each file of questions. Its catalog has their texts."""
    files = files_in(course.root / "notebooks")
    apps = [file for name, file in files.items() if "/" in name and file.suffix == ".py"]
    owners: dict[Path, Lesson] = {}
    for lesson in course.own_lessons:
        sources = [cell.source for cell in code_cells(read_notebook(lesson.path))]
        code = "\n".join([*sources, *(course.exercise(name).starter for name in lesson.exercises)])
        asked = filter(None, (questions_file_of(source, course) for source in sources))
        for file in [*asked, *(app for app in apps if _names(code, app))]:
            owners.setdefault(file, lesson)
    return owners


def questions_file_of(source: str, course: Course) -> Path | None:
    """The course's own file of questions from which a cell asks, if it does."""
    if not (name := question_address(source).partition("/")[0]):
        return None
    stems = [name]
    for lesson in course.own_lessons:
        if lesson.is_called(name):
            stems += [lesson.path.stem, *lesson.path.stem.split("_", 1)]
    files = (course.root / "notebooks" / FOLDER / f"{stem}.toml" for stem in stems)
    return next(filter(Path.exists, files), None)


def _names(code: str, app: Path) -> bool:
    return bool(re.search(rf"\b{re.escape(app.parent.name)}\b.*\b{re.escape(app.stem)}\b", code))


def _question_lines(file: Path, translate: Translate) -> Iterator[str]:
    yield f"version = {VERSION}"
    for name, questions in read_question_file(file).items():
        for question in questions:
            fields = question.translated(translate).model_dump(exclude_defaults=True)
            options = [", ".join(_pairs(option)) for option in fields.pop("options")]
            yield from ["", f"[[{json.dumps(name, ensure_ascii=False)}]]", *_pairs(fields)]
            yield from ["options = [", *(f"  {{ {option} }}," for option in options), "]"]


def _pairs(texts: dict[str, str]) -> list[str]:
    """TOML reads a text as JSON writes it."""
    return [f"{key} = {json.dumps(text, ensure_ascii=False)}" for key, text in texts.items()]
