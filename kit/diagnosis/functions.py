"""The code behind a node or a router, however it is wrapped."""

import inspect
from functools import partial
from types import CodeType
from typing import Any


def code_of(action: Any) -> CodeType | None:
    """The code that runs when the action is called, if it is written in Python."""
    action = inspect.unwrap(action)
    if isinstance(action, partial):
        return code_of(action.func)
    function = action if inspect.isroutine(action) else type(action).__call__
    return getattr(function, "__code__", None)


def mentions(action: Any, key: str) -> bool:
    """Does the action's own code name this key, as a string or as an attribute?"""
    codes = [code_of(action)] if callable(action) else []
    while codes:
        if code := codes.pop():
            if key in code.co_names or key in code.co_consts:
                return True
            codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    return False
