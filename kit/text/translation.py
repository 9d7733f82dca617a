"""Write a text in the learner's language, from gettext catalogs.

A text is a whole sentence or label in English. Its values have names, as in `str.format`:

    tr("There is no node {name!r}.", name=name)
    tr_plural("{count} step ran.", "{count} steps ran.", len(steps))
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

ENGLISH = "en"
LOCALES = Path(__file__).resolve().parent.parent / "locales"
# A variable of the environment, so that kernels and other processes inherit it.
LANGUAGE_VARIABLE = "WHICHWAY_LANG"

# What `tr_later` or `tr_plural_later` returns.
Text = str | tuple[str, str]

_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)


def current_language() -> str:
    return _spoken.get() or os.environ.get(LANGUAGE_VARIABLE) or ENGLISH


def language_tag() -> str:
    """The current language for a `lang` attribute, such as `zh-CN`. It chooses fonts."""
    return _kit_catalog(current_language()).info().get("language", ENGLISH).replace("_", "-")


def set_language(language: str) -> None:
    """Use a language in this process, and in those that it starts."""
    os.environ[LANGUAGE_VARIABLE] = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use a language inside a block. Other threads keep theirs."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def tr(text: str, /, **values: object) -> str:
    """The text in the current language. Without values, its braces are left as they are."""
    translated = _kit_catalog(current_language()).gettext(text)
    return translated.format_map(values) if values else translated


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that the current language has for `count`, which is also the value `{count}`."""
    return _kit_catalog(current_language()).ngettext(one, many, count).format(count=count, **values)


def tr_as(context: str, text: str, /) -> str:
    """For a short label that has several meanings, such as `tr_as("button", "Run")`."""
    return _kit_catalog(current_language()).pgettext(context, text)


def tr_later(text: str, /) -> str:
    """Put a constant in the catalogs. Give it to `tr` when it is shown."""
    return text


def tr_plural_later(one: str, many: str, /) -> tuple[str, str]:
    """Like `tr_later`, for the two texts that `tr_plural` needs."""
    return one, many


def read_translations(file: Path) -> NullTranslations:
    """A compiled catalog. If there is no such file, every text stays in English."""
    if not file.is_file():
        return NullTranslations()
    with file.open("rb") as content:
        return GNUTranslations(content)


@cache
def _kit_catalog(language: str) -> NullTranslations:
    return read_translations(LOCALES / language / "kit.mo")
