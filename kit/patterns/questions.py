"""The functions that a gateway or a block asks: what to call them, and what they may answer."""

import ast
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any


def name_of(function: object) -> str:
    """A function's name, or the name of an instance's class."""
    return getattr(function, "__name__", type(function).__name__)


def wording(function: Callable[..., Any]) -> str:
    """A function as a label shows it: its name, or for a lambda the expression."""
    if name_of(function) != "<lambda>":
        return name_of(function)
    with suppress(OSError, SyntaxError):  # Code that was typed at a prompt has no source.
        lines, _ = inspect.findsource(function)
        on_its_line = [
            node
            for node in ast.walk(ast.parse("".join(lines)))
            if isinstance(node, ast.Lambda) and node.lineno == function.__code__.co_firstlineno
        ]
        if len(on_its_line) == 1:
            return ast.unparse(on_its_line[0].body)
    return "its condition"


def require_function(what: str, function: object) -> None:
    """Refuse the result of a call where the function itself was meant."""
    if not callable(function):
        raise TypeError(f"{what} must be a function, not {function!r}. Pass it without calling it.")


def yes_or_no(who: str, answer: object) -> bool:
    """The answer, if it is a bool. Truthiness is not enough: the text "No" is truthy."""
    if not isinstance(answer, bool):
        raise TypeError(
            f"{who} gave {answer!r}, but it must give True or False. Compare it with something."
        )
    return answer
