"""The two ends of every graph, and the way that a message writes names."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Final

START: Final = "__start__"
END: Final = "__end__"


def spoken(node: str) -> str:
    """A node's name as prose writes it."""
    return {START: "START", END: "END"}.get(node, node)


def quoted(name: object) -> str:
    """A name as code writes it."""
    return spoken(name) if isinstance(name, str) and name in (START, END) else repr(name)


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    """`a, b and c`, each once."""
    *rest, last = dict.fromkeys(words) or ["nothing"]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def listed(names: Iterable[object], conjunction: str = "and") -> str:
    """`'a', 'b' and END`, each once."""
    return joined(map(quoted, names), conjunction)


def suggest(wrong: object, valid: Iterable[object]) -> str:
    """A sentence that offers the nearest valid value, or all of them if none is near."""
    by_spelling = {str(value).casefold(): value for value in valid}
    near = get_close_matches(str(wrong).strip().casefold(), by_spelling, n=1)
    if near == [END]:
        return "Did you mean END, without quotes?"
    if near:
        return f"Did you mean {by_spelling[near[0]]!r}?"
    return f"Choose from {listed(by_spelling.values(), 'or')}."
