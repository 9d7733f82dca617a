"""The functions that a graph is given: what to call them, and whether they can be called."""

import inspect
from contextlib import suppress
from typing import Any


def name_of(function: object) -> str:
    """A function's name, or the name of an instance's class."""
    return getattr(function, "__name__", type(function).__name__)


def require_function(what: str, function: Any, *arguments: str) -> None:
    """Refuse, while the graph is built, what could not be called with these arguments."""
    if not callable(function):
        raise TypeError(f"{what} must be a function, not {function!r}. Pass it without calling it.")
    try:
        with suppress(ValueError):  # Some built-in functions have no signature.
            inspect.signature(function).bind(*arguments)
    except TypeError:
        count = "one argument" if len(arguments) == 1 else f"{len(arguments)} arguments"
        raise TypeError(f"{what} must take {count}: {', '.join(arguments)}.") from None
