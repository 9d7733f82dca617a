"""Bring the catalogs of one language level with the English texts."""

from collections.abc import Sequence
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically
from kit.catalog.folders import LOCALES, PACKAGE, translated_languages
from kit.catalog.language import kit_languages
from kit.catalog.passages.compiled import translator
from kit.course.translating.catalogs import is_translated, read_catalog, updated, write_catalog
from kit.course.translating.course_texts import texts_of_course
from kit.course.translating.marked_texts import texts_of_kit
from kit.course.translating.pages import CATALOG, texts_of_pages, translated_pages
from kit.text.names import join_words
from kit.text.translation import ENGLISH, KIT_LOCALES, language_tag


def translate(course: Course, language: str, wanted: Sequence[str] = ()) -> dict[Path, int]:
    """Write and compile the catalogs. Returns the number of texts that each still lacks."""
    course.require_original()
    _require_language(language)
    left = {}
    catalogs = english_texts(course, language, wanted)
    stored = {file: read_catalog(file) for file in catalogs}  # A broken one stops all writing.
    for file, texts in catalogs.items():
        old = stored[file]
        if len(texts) or file.exists():
            catalog = updated(old, texts, old.locale_identifier or language)
            write_catalog(file, catalog)
            left[file] = sum(each.fuzzy or not is_translated(each) for each in catalog if each.id)
    for page, text in manual_pages(course, language, wanted).items():
        write_atomically(page, text.encode())
    return left


def english_texts(course: Course, language: str, wanted: Sequence[str] = ()) -> dict[Path, Catalog]:
    """What each `.po` file must hold. A checkout of Whichway also has the kit's own."""
    folder = course.root / LOCALES / language
    found = {folder / f"{name}.po": each for name, each in texts_of_course(course, wanted).items()}
    if _includes_kit(course, wanted):
        found[folder / f"{CATALOG}.po"] = texts_of_pages(course.root)
        found |= {
            Path(KIT_LOCALES, language, f"{name}.po"): each for name, each in texts_of_kit().items()
        }
    return found


def manual_pages(course: Course, language: str, wanted: Sequence[str]) -> dict[Path, str]:
    """The translated pages of Whichway's manual, as its compiled catalog gives them."""
    if not _includes_kit(course, wanted):
        return {}
    translate = translator(course.root / LOCALES / language / f"{CATALOG}.mo")
    return translated_pages(course.root, language, translate)


def _includes_kit(course: Course, wanted: Sequence[str]) -> bool:
    return course.root == PACKAGE.parent and not wanted


def chosen_languages(course: Course, wanted: Sequence[str] = ()) -> list[str]:
    """Those of a course's own lessons, with English first. With none wanted, all of them."""
    known = [ENGLISH, *translated_languages(course.root)]
    for language in known[1:]:
        _require_language(language)
    for language in wanted:
        if language not in known:
            raise CourseError(
                f"The course has no lessons in the language {language!r}. Choose "
                f"{join_words(known, 'or')}, or begin a translation with `kit translate`."
            )
    return [language for language in known if language in wanted or not wanted]


def _require_language(language: str) -> None:
    """A folder for `zh_CN` or `ZH` would get none of the kit's words, which are in `zh`."""
    if language == ENGLISH:
        raise CourseError("English is the language of notebooks/ itself. Name another one.")
    try:
        locale = Locale.parse(language.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise CourseError(
            f"{language!r} is not the code of a language. Give one such as zh, pl or pt_BR."
        ) from None
    with_region = {language_tag(each): each for each in kit_languages()}
    code = "_".join(filter(None, [locale.language, locale.territory]))
    if (name := with_region.get(code.replace("_", "-"), code)) != language:
        raise CourseError(f"Write the language {language!r} as {name}.")
