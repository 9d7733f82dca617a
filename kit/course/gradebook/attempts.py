"""Read from a file's name what it is named after, and whether it is one of several attempts."""

import re
from collections.abc import Iterable

# What a browser, Canvas, Jupyter, a file manager or a person adds to the name of another attempt.
_ENDING = r"(?:\ ?\(\d{1,2}\)|-\d{1,2}|[ _-]+(?:copy|副本|fresh|final|new|old|v|version)[ _]?\d*)"
_BEGINNING = r"(?:copy\ of\ )"
_SUFFIX = re.compile(r"\.(ipynb(\.txt|\.json)?|py|zip)$", flags=re.IGNORECASE)
_WORDS_FOR_A_SPARE = {"copy", "副本", "old", "backup", "draft"}
_WORDS_FOR_AN_ATTEMPT = _WORDS_FOR_A_SPARE | {"attempt", "final", "new", "try", "v", "version"}


def stem_of(name: str) -> str:
    return _SUFFIX.sub("", name)


def original_of(name: str, originals: Iterable[str]) -> str | None:
    """The one of `originals` that a file is named after: `04_loops` for `04_loops (1).ipynb`."""
    stem = stem_of(name)
    for original in sorted(originals, key=len, reverse=True):
        pattern = f"{_BEGINNING}?{re.escape(original)}{_ENDING}*"
        if original.lower() in stem.lower() and re.fullmatch(pattern, stem, flags=re.IGNORECASE):
            return original
    return None


def mentioned_in(name: str, originals: Iterable[str]) -> str | None:
    """The longest of `originals` among a name's words: `sort_parcels` for `Sort Parcels-ann.py`."""
    words = f"_{re.sub(r'[ .()-]', '_', stem_of(name).casefold())}_"
    return max((each for each in originals if f"_{each}_" in words), key=len, default=None)


def without_version(name: str) -> str:
    """`hw` for `hw_v9.ipynb`. A plain number stays, as `group-1` and `group-2` are two groups."""
    return re.sub(r"[ _-]*v(ersion)?[ _]?\d+$", "", stem_of(name), flags=re.IGNORECASE)


def fresh_ending(name: str) -> str:
    """What `%restore` added to the name of a lesson, such as `-fresh-2`. Otherwise it is empty."""
    found = re.search(r"-fresh(-\d+)?(?=.*\.ipynb)", name)
    return found[0] if found else ""


def is_named_as_spare(path: str) -> bool:
    return not _WORDS_FOR_A_SPARE.isdisjoint(_words(path))


def is_named_as_attempt(name: str) -> bool:
    """True for `try2` and `old version`, which are not the names of people."""
    words = _words(stem_of(name))
    return bool(words) and words <= _WORDS_FOR_AN_ATTEMPT


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.casefold()))
