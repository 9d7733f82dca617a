"""Label and check the functions that a user gives to a gateway or block, and their results."""

import ast
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from kit.engine.support import checks
from kit.record.code import name_of
from kit.text.translation import tr


def condition_label(function: Callable[..., Any] | str | bool) -> str:
    """The label for a condition: a function's name, or the text of a lambda or expression."""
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
    """Check a function as for a node. Also refuse a class: a call would only make an object."""
    if isinstance(function, type):
        raise TypeError(
            tr(
                "{what} is a class. Pass an instance of it: {name}().",
                what=what,
                name=function.__name__,
            )
        )
    checks.require_function(what, function, *arguments)


def deciding_with(function: object, router: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """The same router, but the code shown for its decisions is that of the user's `function`."""

    @wraps(router)
    def call(state: Any) -> Any:
        return router(state)

    vars(call)["decides_with"] = (function,) if callable(function) else ()
    return call


def with_result(answer: Any, use: Callable[[Any], Any]) -> Any:
    """Call `use(answer)`. If `answer` must be awaited, return a coroutine that does both."""

    async def later() -> Any:
        return use(await answer)

    return later() if inspect.isawaitable(answer) else use(answer)


def require_bool(answer: object, giver: str, name: str = "") -> bool:
    """Return the answer if it is a bool. Other values are refused, since "No" counts as true.

    `giver` is the text for `tr` that says who answered, and `name` goes into it.
    """
    if not isinstance(answer, bool):
        who = tr(giver, name=name)
        raise TypeError(
            tr(
                "{what} gave {answer!r}, but it must give True or False. Use a comparison, such "
                "as ==.",
                what=who,
                answer=answer,
            )
        )
    return answer
