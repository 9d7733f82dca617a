"""Bring the catalogs of one language level with the English texts."""

from collections.abc import Sequence
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.folders import PACKAGE
from kit.course.translating.catalogs import is_translated, read_catalog, updated, write_catalog
from kit.course.translating.course_texts import texts_of_course
from kit.course.translating.marked_texts import texts_of_kit
from kit.text.translation import LOCALES


def translate(course: Course, language: str, wanted: Sequence[str] = ()) -> dict[Path, int]:
    """Write and compile the catalogs. Returns the number of texts that each still lacks."""
    course.require_original()
    _require_language(language)
    left = {}
    for file, texts in english_texts(course, language, wanted).items():
        old = read_catalog(file)
        if len(texts) or file.exists():
            catalog = updated(old, texts, str(old.locale or language))
            write_catalog(file, catalog)
            left[file] = sum(each.fuzzy or not is_translated(each) for each in catalog if each.id)
    return left


def english_texts(course: Course, language: str, wanted: Sequence[str] = ()) -> dict[Path, Catalog]:
    """What each `.po` file must hold. A checkout of Whichway also has the kit's own."""
    found = {
        course.root / "locales" / language / f"{name}.po": texts
        for name, texts in texts_of_course(course, wanted).items()
    }
    if course.root == PACKAGE.parent and not wanted:
        found |= {
            Path(LOCALES, language, f"{name}.po"): each for name, each in texts_of_kit().items()
        }
    return found


def _require_language(language: str) -> None:
    try:
        Locale.parse(language)
    except (ValueError, UnknownLocaleError):
        raise CourseError(
            f"{language!r} is not the code of a language. Give one such as zh, pl or pt_BR."
        ) from None
