"""Read from file names which files are attempts at the same work, and which is the latest."""

import re
from collections.abc import Iterable

# What a browser, Canvas, Jupyter, a file manager or a person adds to the name of another attempt.
_ENDING = r"(?:\ ?\(\d{1,2}\)|-\d{1,2}|[ _-]+(?:copy|副本|fresh|final|new|old|v|version)[ _]?\d*)"
_BEGINNING = r"(?:copy\ of\ )"
_SUFFIX = re.compile(r"\.(ipynb(\.txt|\.json)?|py|zip)$", flags=re.IGNORECASE)
_WORDS_FOR_A_SPARE = {"copy", "副本", "old", "backup", "draft"}

Order = tuple[bool, list[list[tuple[int, str]]]]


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


def without_version(name: str) -> str:
    """`hw` for `hw_v9.ipynb`. A plain number stays, as `group-1` and `group-2` are two groups."""
    return re.sub(r"[ _-]*v(ersion)?[ _]?\d+$", "", stem_of(name), flags=re.IGNORECASE)


def attempt_order(parts: tuple[str, ...]) -> Order:
    """A sort key that puts the latest attempt last.

    Numbers are compared by value. A file that is named as a spare copy comes before the others.
    """
    words = [re.findall(r"\d+|[^\W\d_]+", stem_of(part).casefold()) for part in parts]
    is_spare = any(_WORDS_FOR_A_SPARE.intersection(each) for each in words)
    return not is_spare, [[(_size(word), word) for word in each] for each in words]


def _size(word: str) -> int:
    return int(word[:18]) if word.isdecimal() else 10**18
