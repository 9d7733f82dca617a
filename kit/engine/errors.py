"""The engine's errors, which bear LangGraph's names, and the phrases that messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


class GraphRecursionError(RecursionError):
    """A run used up its steps."""


class InvalidUpdateError(Exception):
    """A node returned something that cannot be written to the state."""


def listed(names: Iterable[object], conjunction: str = "and") -> str:
    """The names as a sentence lists them: `'a', 'b' and 'c'`."""
    *rest, last = [repr(name) for name in names] or ["nothing"]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def suggest(wrong: object, valid: Iterable[object]) -> str:
    """A sentence that offers the nearest valid value, or all of them if none is near."""
    by_spelling = {str(value).casefold(): value for value in valid}
    if near := get_close_matches(str(wrong).strip().casefold(), by_spelling, n=1):
        return f"Did you mean {by_spelling[near[0]]!r}?"
    return f"Choose from {listed(by_spelling.values(), 'or')}."


def refuse_options(where: str, options: dict[str, object]) -> None:
    """Refuse the LangGraph options that this engine leaves out."""
    given = [name for name, value in options.items() if value is not None]
    if not given:
        return
    advice = "Leave it out, or run this graph on LangGraph."
    if {"checkpointer", "configurable", "resume"}.intersection(given):
        advice = "To carry on after a pause, call run = graph.run(...), then run.resume(answer)."
    raise NotImplementedError(f"kit does not support {listed(given)} in {where}. {advice}")
