"""The functions that a gateway or a block asks: what to call them, and what they may answer."""

import ast
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any


def name_of(function: object) -> str:
    """A function's name, or the name of an instance's class."""
    return getattr(function, "__name__", type(function).__name__)


def wording(function: Callable[..., Any] | str | bool) -> str:
    """A condition as a label shows it: a function's name, or else the expression itself."""
    if not callable(function):
        return str(function)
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


def require_function(what: str, function: Any, *arguments: str) -> None:
    """Refuse, while the graph is built, what could not be called with these arguments."""
    if isinstance(function, type):
        raise TypeError(f"{what} is a class. Pass an instance of it: {function.__name__}().")
    if not callable(function):
        raise TypeError(f"{what} must be a function, not {function!r}. Pass it without calling it.")
    try:
        with suppress(ValueError):  # Some built-in functions have no signature.
            inspect.signature(function).bind(*arguments)
    except TypeError:
        raise TypeError(f"{what} must be a function of ({', '.join(arguments)}).") from None


def once_answered(answer: Any, use: Callable[[Any], Any]) -> Any:
    """`use(answer)`. If the answer comes from an `async def`, the engine awaits it first."""

    async def later() -> Any:
        return use(await answer)

    return later() if inspect.isawaitable(answer) else use(answer)


def yes_or_no(who: str, answer: object) -> bool:
    """The answer, if it is a bool. Truthiness is not enough: the text "No" is truthy."""
    if not isinstance(answer, bool):
        raise TypeError(
            f"{who} gave {answer!r}, but it must give True or False. Compare it with something."
        )
    return answer
