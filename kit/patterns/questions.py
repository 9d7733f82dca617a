"""The functions that a gateway or a block asks: what to call them, and what they may answer."""

import ast
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from kit.engine import functions
from kit.engine.functions import name_of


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
    """As for a node, but a class is taken for a slip: calling it would only make an instance."""
    if isinstance(function, type):
        raise TypeError(f"{what} is a class. Pass an instance of it: {function.__name__}().")
    functions.require_function(what, function, *arguments)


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
