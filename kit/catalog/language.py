"""The language that a learner asks for, and that their workspace remembers."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically
from kit.catalog.lookup import find_workspace
from kit.text.names import join_sentences, join_words
from kit.text.translation import (
    ENGLISH,
    KIT_LOCALES,
    LANGUAGE_VARIABLE,
    current_language,
    is_called,
    set_language,
    tr,
)

# A file of its own. Version 0.2 would drop a new key of the manifest, and refuse a new format.
LANGUAGE_FILE = Path(".whichway", "language.json")


class _Remembered(BaseModel):
    version: Literal[1]
    language: Annotated[str, StringConstraints(pattern=r"^[\w-]+$")]


def kit_languages() -> list[str]:
    """Those into which the kit's own words are translated."""
    return sorted(file.parent.name for file in Path(KIT_LOCALES).glob("*/kit.mo"))


def languages_with(course: Course) -> list[str]:
    """Those of the course and of the kit. The kit's words need no edition of the lessons."""
    return list(dict.fromkeys([ENGLISH, *kit_languages(), *course.languages]))


def other_editions(course: Course) -> list[Course]:
    return [course.in_language(each) for each in languages_with(course) if each != course.language]


def language_called(name: str | None, known: Sequence[str]) -> str:
    """What `--lang` means: `zh` for `zh`, `zh-CN` or `zh_CN`, and the current language for None."""
    wanted = current_language() if name is None else name
    for language in known:
        if is_called(language, wanted):
            return language
    fault = tr(
        "There is no edition in the language {name!r}. Give `--lang` with {known}.",
        name=wanted,
        known=join_words(known, "or"),
    )
    if name is None:
        source = tr(
            "That name is from the workspace, or from the variable {variable}.",
            variable=LANGUAGE_VARIABLE,
        )
        fault = join_sentences(fault, source)
    raise CourseError(fault)


def remembered_language(workspace: Path) -> str | None:
    file = workspace / LANGUAGE_FILE
    if not file.is_file():
        return None
    try:
        return _Remembered.model_validate_json(file.read_text(encoding="utf-8-sig")).language
    except (OSError, ValueError):
        raise CourseError(
            tr(
                "{file} is damaged, or is from a newer Whichway. "
                "Choose the language again with `kit init --lang CODE`.",
                file=file,
            )
        ) from None


def speaks(workspace: Path, language: str) -> bool:
    """Is the workspace in this language? One from before there was a choice is in English."""
    with suppress(CourseError):
        return (remembered_language(workspace) or ENGLISH) == language
    return False


def remember_language(workspace: Path, language: str) -> None:
    if (workspace / LANGUAGE_FILE).exists() and speaks(workspace, language):
        return
    content = _Remembered(version=1, language=language).model_dump_json()
    write_atomically(workspace / LANGUAGE_FILE, content.encode())


def follow_workspace(folder: Path) -> None:
    """From now on, use the language of the workspace that `folder` is in, if there is one."""
    with suppress(CourseError):  # `kit init` reports it.
        if language := remembered_language(find_workspace(folder)):
            set_language(language)
