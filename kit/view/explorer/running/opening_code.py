"""Make an open explorer keep using its original code, even after the notebook's cells change."""

import inspect
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from kit.record.code import describe_function
from kit.record.stored import Values
from kit.record.wiring import Wiring
from kit.view.page.source import codes_in


def with_opening_names(build: Callable[..., Any]) -> Callable[..., Any]:
    """Return `build`, but each call sees the global names as they are now.

    Otherwise a control that builds the graph again would bring in a node that was edited since,
    while the other controls would go on running the old one.
    """
    function = inspect.unwrap(build.func if isinstance(build, partial) else build)
    names: Values = getattr(function, "__globals__", {})
    opening = names.copy()

    def build_as_at_opening(**arguments: Any) -> Any:
        newer = {
            name: names[name] for name, old in opening.items() if names.get(name, old) is not old
        }
        names.update({name: opening[name] for name in newer})
        try:
            return build(**arguments)
        finally:  # A name that the function itself has set keeps that value.
            names.update({name: new for name, new in newer.items() if names[name] is opening[name]})

    return build_as_at_opening


class EditedFunctions:
    """Tells which of a graph's functions the notebook has defined anew, with other code."""

    def __init__(self) -> None:
        self._names = vars(sys.modules["__main__"])
        self._opening = {name: old for name, old in self._names.items() if inspect.isfunction(old)}

    def used_by(self, wiring: Wiring) -> list[str]:
        edited = []
        for name, old in self._opening.items():
            if (new := self._names.get(name, old)) is not old and inspect.isfunction(new):
                lines = describe_function(old).lines
                is_used = lines and any(code.lines == lines for code in codes_in(wiring))
                if is_used and lines != describe_function(new).lines:
                    edited.append(name)
        return edited
