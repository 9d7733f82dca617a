"""Write a text in the learner's language, from gettext catalogs.

A text is a whole sentence or label in English. Its values have names, as in `str.format`:

    tr("There is no node {name!r}.", name=name)
    tr_plural("{count} step ran.", "{count} steps ran.", len(steps))
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

ENGLISH = "en"
# Not a Path, since importing pathlib would slow down `import kit`.
KIT_LOCALES = f"{os.path.dirname(os.path.dirname(__file__))}/locales"  # noqa: PTH120
# A variable of the environment, so that kernels and other processes inherit it.
LANGUAGE_VARIABLE = "WHICHWAY_LANG"

# What `tr_later` or `tr_plural_later` returns.
Text = str | tuple[str, str]

_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)


def current_language() -> str:
    return _spoken.get() or _own_name(os.environ.get(LANGUAGE_VARIABLE) or ENGLISH)


def language_tag(language: str | None = None) -> str:
    """For a `lang` attribute, such as `zh-CN`. It chooses fonts. The default is the current one."""
    catalog = _kit_catalog(current_language() if language is None else language)
    return catalog.info().get("language", ENGLISH).replace("_", "-")


def is_called(language: str, name: str) -> bool:
    """`zh` is called `zh`, `zh-CN` and `zh_CN`, in small or capital letters."""
    names = {each.lower().replace("_", "-") for each in (language, language_tag(language))}
    return name.lower().replace("_", "-") in names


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
    if (language := current_language()) == ENGLISH:
        return text.format_map(values) if values else text
    return _filled(_kit_catalog(language).gettext(text), text, values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that the current language has for `count`, which is also the value `{count}`."""
    translated = _kit_catalog(current_language()).ngettext(one, many, count)
    return _filled(translated, one if count == 1 else many, {"count": count, **values})


def tr_as(context: str, text: str, /) -> str:
    """For a short label that has several meanings, such as `tr_as("button", "Run")`."""
    return with_english(_kit_catalog(current_language()).pgettext(context, text), text)


def tr_later(text: str, /) -> str:
    """Put a constant in the catalogs. Give it to `tr` when it is shown."""
    return text


def tr_plural_later(one: str, many: str, /) -> tuple[str, str]:
    """Like `tr_later`, for the two texts that `tr_plural` needs."""
    return one, many


class _Translated(str):
    """A text that knows its English. So a record can tell one error in two languages from two."""

    english: str


def with_english(text: str, english: str) -> str:
    if text == english:
        return english
    translated = _Translated(text)
    translated.english = english
    return translated


def in_english(text: str) -> str:
    """What `tr` would have written in English. Any other text is returned as it is."""
    return text.english if isinstance(text, _Translated) else text


def join_texts(separator: str, texts: Iterable[str]) -> str:
    """Like `str.join`, but the result still knows its English."""
    texts = list(texts)
    return with_english(separator.join(texts), in_english(separator).join(map(in_english, texts)))


def read_translations(file: str | os.PathLike[str]) -> "NullTranslations":
    """A compiled catalog. If there is no such file, every text stays in English."""
    from gettext import GNUTranslations, NullTranslations  # Most runs write no text.
    from pathlib import Path

    if not Path(file).is_file():
        return NullTranslations()
    with Path(file).open("rb") as content:
        return GNUTranslations(content)


def _filled(translated: str, english: str, values: Mapping[str, object]) -> str:
    if not values:
        return with_english(translated, english)
    originals = {k: each.english for k, each in values.items() if isinstance(each, _Translated)}
    return with_english(translated.format_map(values), english.format_map({**values, **originals}))


@cache
def _own_name(name: str) -> str:
    """The name of the catalogs' folder, for a variable that was set by hand."""
    short = name.lower().replace("_", "-").partition("-")[0]
    return short if short != name and is_called(short, name) else name


@cache
def _kit_catalog(language: str) -> "NullTranslations":
    return read_translations(f"{KIT_LOCALES}/{language}/kit.mo")
