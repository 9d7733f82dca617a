"""Find where a translation has fallen behind the English. Each fault is a sentence with its fix."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import shorten

from babel.messages import Catalog
from nbformat import NotebookNode

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.folders import LOCALES, TRANSLATED_SUFFIXES, edition_folder, files_in
from kit.course.notebooks import read_notebook
from kit.course.translating.catalogs import (
    english_of,
    entry_for,
    is_compiled,
    read_catalog,
)
from kit.course.translating.faults import faults_of
from kit.course.translating.files import side_files, translated_notebook
from kit.course.translating.glossary import Glossary
from kit.course.translating.pages import CATALOG
from kit.course.translating.translate import english_texts, manual_pages
from kit.text.translation import KIT_LOCALES

MOST_SHOWN = 10  # The faults of one catalog. A new one has a fault for each of its texts.


def catalog_faults(course: Course, language: str, wanted: Sequence[str]) -> Iterator[str]:
    folder = course.root / LOCALES / language
    glossary = Glossary(Path(KIT_LOCALES, language, "glossary.po"), folder / "glossary.po")
    catalogs = english_texts(course, language, wanted)
    for file, texts in catalogs.items():
        name = file.relative_to(course.root).as_posix()
        try:
            faults = list(_faults_in(file, texts, glossary, language))
        except CourseError as error:
            yield str(error)
            continue
        yield from (f"{name}: {fault}" for fault in faults[:MOST_SHOWN])
        if more := faults[MOST_SHOWN:]:
            yield f"{name}: Faults that are not shown: {len(more)}."
    if not wanted:
        lessons = [edition_folder(course.root, language) / each.file for each in course.own_lessons]
        present = {*folder.glob("*/[!.]*.po"), *folder.glob("notebooks/[!.]*.ipynb")}
        for file in sorted(present - {*catalogs, *lessons}):
            name = file.relative_to(course.root).as_posix()
            yield f"{name} belongs to no lesson. Rename it as its lesson was, or delete it."


def stale_files(course: Course, language: str, wanted: Sequence[str]) -> Iterator[str]:
    """The files that the catalogs would now give differently. nbval compares the outputs."""
    folder = edition_folder(course.root, language)
    stored, lessons = files_in(folder), course.select_lessons(wanted)
    for lesson in lessons:
        expected = _without_outputs(translated_notebook(lesson, course, language))
        if (file := stored.get(lesson.file)) is None or (
            _without_outputs(read_notebook(file)) != expected
        ):
            yield _stale(folder / lesson.file, course, f"kit refresh {lesson.path.stem}")
    for name, content in side_files(course, language, lessons).items():
        is_same = name in stored and stored[name].read_bytes().splitlines() == content.splitlines()
        if name.endswith(TRANSLATED_SUFFIXES) and not is_same:
            yield _stale(folder / name, course, "kit refresh")
    for page, text in manual_pages(course, language, wanted).items():
        if not page.exists() or page.read_bytes().splitlines() != text.encode().splitlines():
            yield _stale(page, course, f"kit translate {language}")


def _faults_in(file: Path, texts: Catalog, glossary: Glossary, language: str) -> Iterator[str]:
    catalog, command = read_catalog(file), f"`kit translate {language}`"
    is_passage = file.parent.name == "lessons" or file.stem == CATALOG
    if file.exists() and not is_compiled(file, catalog):
        yield f"Its .mo file is missing or out of date. Run {command}."
    for text in filter(lambda text: text.id, texts):
        start = shorten(english_of(text), 60, placeholder=" …")
        if (entry := entry_for(text, catalog)) is None:
            yield f'"{start}" is not in the catalog. Run {command}, and translate it.'
            continue
        entry.auto_comments = text.auto_comments
        faults = faults_of(entry, glossary, is_passage=is_passage)
        yield from (f'"{start}": {fault}' for fault in dict.fromkeys(faults))


def _stale(file: Path, course: Course, command: str) -> str:
    name = file.relative_to(course.root).as_posix()
    return f"{name} is missing or out of date. Run `{command}`, which makes it from the catalogs."


def _without_outputs(notebook: NotebookNode) -> list[object]:
    keys = ("id", "cell_type", "source", "metadata", "attachments")
    return [[cell.get(key) for key in keys] for cell in notebook.cells]
