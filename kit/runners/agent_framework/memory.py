"""Save what a workflow remembers, and put it back.

A workflow keeps its shared state, the messages in its fan-ins, its agents' conversations and its
executors' attributes from one run to the next. A copy of the workflow would not do: a condition
may read the very executor that it was written for.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from agent_framework import AgentSession, Executor

from kit.record.snapshot import SCALARS, field_names

_CONTAINERS = (dict, list, set, deque)
_OWN_MODULES = ("agent_framework._workflows", "kit.runners.agent_framework")


class Memory:
    """The contents of every container that the roots lead to. Clients are not entered."""

    def __init__(self, *roots: object) -> None:
        self._saved: list[tuple[Any, Any]] = []
        seen, unchecked = set(), list(roots)
        while unchecked:
            value = unchecked.pop()
            if type(value) not in SCALARS and id(value) not in seen:
                seen.add(id(value))
                if isinstance(value, _CONTAINERS):
                    self._saved.append((value, copy(value)))
                unchecked += _parts(value)

    @contextmanager
    def restored(self) -> Iterator[None]:
        """Put it back when the block ends."""
        try:
            yield
        finally:
            self.restore()

    def restore(self) -> None:
        for container, contents in self._saved:
            if not _holds(container, contents):
                container.clear()
                fill = container.update if isinstance(container, dict | set) else container.extend
                fill(contents)


def _parts(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    if isinstance(value, list | tuple | deque):
        return list(value)
    module = type(value).__module__
    is_own = isinstance(value, Executor | AgentSession) or module.startswith(_OWN_MODULES)
    is_data = bool(field_names(value)) and not module.startswith("kit.record")
    return [vars(value)] if (is_own or is_data) and hasattr(value, "__dict__") else []


def _holds(container: Any, contents: Any) -> bool:
    def ids(each: Any) -> list[int]:
        return [*map(id, each), *map(id, each.values() if isinstance(each, dict) else ())]

    return ids(container) == ids(contents)
