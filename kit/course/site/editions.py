"""Publish each language of a course apart, so that a learner downloads only the one in use."""

import json
from pathlib import Path

from jupyterlab_server.translation_utils import get_language_pack

from kit.catalog.course import Course
from kit.catalog.files import write_atomically
from kit.catalog.folders import LOCALES
from kit.course.site.lessons import lesson_hashes
from kit.text.translation import ENGLISH, language_tag, speaking
from kit.text.web_catalog import web_catalog


def offered_languages(course: Course) -> list[str]:
    """A course with no translation can still have the kit's words in another language."""
    if course.languages == [ENGLISH]:
        return [course.language]
    return list(dict.fromkeys([*course.languages, course.language]))


def locale_of(language: str) -> str:
    """JupyterLab's name for a language, such as `zh_CN`."""
    return language_tag(language).replace("-", "_")


def write_edition(course: Course, site: Path) -> None:
    """Write what web/languages.js reads. Any file that is not translated comes from `files/`."""
    folder = site / LOCALES / course.language
    english = course.in_language(ENGLISH).workspace_files()
    sizes = {}
    for name, path in course.workspace_files().items():
        if path != english[name]:
            write_atomically(folder / "files" / name, path.read_bytes(), durable=False)
            sizes[name] = path.stat().st_size
    with speaking(course.language):
        edition = {"translated": sizes, "lessons": lesson_hashes(course), "catalog": web_catalog()}
    _write_json(folder / "edition.json", edition)
    if (locale := locale_of(course.language)) != ENGLISH:
        pack, _ = get_language_pack(locale)
        _write_json(site / "api" / "translations" / f"{locale}.json", {"data": pack, "message": ""})


def _write_json(file: Path, content: object) -> None:
    write_atomically(file, json.dumps(content, ensure_ascii=False).encode(), durable=False)
