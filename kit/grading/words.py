"""For checks: mark a text for translation.

The checks are loaded again for each answer, so they may also call these functions at the top level.
"""

import sys
from collections.abc import Iterable
from functools import cache
from gettext import NullTranslations
from pathlib import Path
from types import FrameType

from kit.catalog.folders import LOCALES
from kit.text.translation import current_language, read_translations, tr_as


class CheckText(str):
    """A finished text in the learner's language, which remembers what it was made from."""

    original: str  # The English text as the checks have it, without its values.
    module: str


def tr(text: str, /, **values: object) -> CheckText:
    """The text in the learner's language. Without values, its braces are left as they are."""
    caller = sys._getframe(1)
    translated = _catalog_for(caller).gettext(text)
    return _remembering(translated.format_map(values) if values else translated, text, caller)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> CheckText:
    """The form that the learner's language has for `count`, which is also the value `{count}`."""
    caller = sys._getframe(1)
    translated = _catalog_for(caller).ngettext(one, many, count)
    return _remembering(translated.format(count=count, **values), one, caller)


def in_turn(events: Iterable[str]) -> str:
    """Write `a, then b, then c`."""
    return tr_as("between events", ", then ").join(events)


def catalog_file(checks: Path, language: str) -> Path | None:
    """The compiled catalog of a module below a course's `exercises/`. Other modules have none.

    It is named after the outermost folder there, which is the lesson's or the exercise's own.
    """
    for part in [checks, *checks.parents[:2]]:
        if part.parent.name == "exercises":
            return part.parent.parent / LOCALES / language / "checks" / f"{part.stem}.mo"
    return None


def _remembering(finished: str, original: str, caller: FrameType) -> CheckText:
    text = CheckText(finished)
    text.original, text.module = original, caller.f_globals.get("__name__", "")
    return text


def _catalog_for(caller: FrameType) -> NullTranslations:
    return _catalog(caller.f_globals.get("__file__", ""), current_language())


@cache
def _catalog(checks: str, language: str) -> NullTranslations:
    file = catalog_file(Path(checks), language)
    return read_translations(file) if file else NullTranslations()
