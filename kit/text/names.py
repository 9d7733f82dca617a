"""The names START and END, and how a message writes names and lists of names."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from typing import Final

START: Final = "__start__"
END: Final = "__end__"


def display_name(node: str) -> str:
    """A node's name for a sentence or a picture: `START` in place of `__start__`."""
    return {START: "START", END: "END"}.get(node, node)


def code_name(name: object) -> str:
    """A name as a program writes it: `'review'` in quotes, but `END` without."""
    if isinstance(name, Enum):
        return f"{type(name).__name__}.{name.name}"
    return display_name(name) if isinstance(name, str) and name in (START, END) else repr(name)


def join_words(words: Iterable[str], conjunction: str = "and") -> str:
    """Write `a, b and c`. A word that is repeated appears once."""
    *rest, last = dict.fromkeys(words) or ["nothing"]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def join_names(names: Iterable[object], conjunction: str = "and") -> str:
    """Write `'a', 'b' and END`. A name that is repeated appears once."""
    return join_words(map(code_name, names), conjunction)


def step_label(nodes: Iterable[str]) -> str:
    """Write the nodes that ran in one step, such as `search + read ×3`."""
    counts = Counter(map(display_name, nodes))
    return " + ".join(node if count == 1 else f"{node} ×{count}" for node, count in counts.items())


def suggest(wrong: object, valid: Iterable[object]) -> str:
    """A sentence that offers the nearest valid value, or all of them if none is near."""
    from difflib import get_close_matches  # Slow to import, and only a mistake needs it.

    by_spelling = {str(value).casefold(): value for value in valid}
    near = get_close_matches(str(wrong).strip().casefold(), by_spelling, n=1)
    if near == [END]:
        return "Did you mean END, without quotes?"
    if near:
        return f"Did you mean {code_name(by_spelling[near[0]])}?"
    return f"Choose from {join_names(by_spelling.values(), 'or')}."
