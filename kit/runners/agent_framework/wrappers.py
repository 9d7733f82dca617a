"""Wrap methods of a library's classes, for only as long as some run needs it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import update_wrapper
from typing import Any

Method = Callable[..., Any]


class Wrappers:
    """A table of classes, names and wrappers. Each is called as `wrapper(self, original, ...)`."""

    def __init__(self, table: Callable[[], list[tuple[type, str, Method]]]) -> None:
        self._table = table
        self._originals: list[tuple[type, str, Any]] = []
        self._users = 0
        self._lock = threading.Lock()

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """Runs can overlap. The first one puts the wrappers in, and the last one takes them out."""
        with self._lock:
            if not self._users:
                self._put_in()
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    for cls, name, original in self._originals:
                        setattr(cls, name, original)

    def _put_in(self) -> None:
        table = self._table()
        self._originals = [(cls, name, vars(cls)[name]) for cls, name, _ in table]
        for cls, name, wrapper in table:
            setattr(cls, name, _around(vars(cls)[name], wrapper))


def _around(original: Any, wrapper: Method) -> Any:
    if isinstance(original, property):
        return property(_around(original.fget, wrapper))

    def method(self: Any, /, *arguments: Any, **options: Any) -> Any:
        return wrapper(self, original, *arguments, **options)

    return update_wrapper(method, original)
