"""Release the translations of what the learners get, and of nothing else.

The course's own catalogs also hold the comments of the solutions, earlier texts and translators'
notes. So the copy gets no `.po` file, and its `.mo` files are made anew.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from babel.messages import Catalog

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.folders import LOCALES, passages_file, translated_languages
from kit.course.release.leaks import is_spare
from kit.course.translating.catalogs import (
    compiled,
    entry_for,
    is_compiled,
    read_catalog,
    read_compiled,
)
from kit.course.translating.course_texts import public_passages
from kit.course.translating.drift import stale_files
from kit.course.translating.marked_texts import marked_texts
from kit.grading.words import catalog_file


def refuse_stale_editions(course: Course) -> None:
    """An old edition may still show what the instructor has taken out of the English."""
    lessons = [
        each.path.stem for each in course.own_lessons if not is_spare(each.path, course.root)
    ]
    for language in translated_languages(course.root):
        for file in sorted((course.root / LOCALES / language).glob("*/[!.]*.po")):
            if not is_compiled(file, read_catalog(file)):
                raise CourseError(f"{course.name_of(file)} has changed. Run `kit refresh`.")
        for fault in stale_files(course, language, lessons):
            raise CourseError(fault)


def released_catalogs(course: Course, language: str, public: Collection[Path]) -> dict[str, bytes]:
    """The `.mo` files by their paths in the copy. `public` has the files that are released."""
    catalogs: dict[str, Catalog] = defaultdict(Catalog)
    for file, texts in _public_texts(course, language, public):
        translations = read_compiled(file)
        name = "/".join(file.parts[-4:])  # The bundled course's are in the same places.
        for entry in filter(None, (entry_for(text, translations) for text in texts if text.id)):
            catalogs[name].mime_headers = translations.mime_headers
            catalogs[name][entry.id] = entry
    return {name: compiled(catalog) for name, catalog in catalogs.items()}


def _public_texts(
    course: Course, language: str, public: Collection[Path]
) -> Iterator[tuple[Path, Catalog]]:
    """English texts, each time with the compiled catalog that translates them."""
    for lesson in course.lessons:
        for exercise in map(course.exercise, lesson.exercises):
            if exercise.folder / "starter.py" in public:
                file = passages_file(exercise.root, language, lesson.path.stem)
                yield file, public_passages(exercise)
    for module in sorted(public):
        if module.suffix == ".py" and (catalog := catalog_file(module, language)):
            yield catalog, marked_texts([module], module.parent)
