"""The record's copies of a LangGraph run's values."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from kit.record.recorder import StateRecorder
from kit.record.snapshot import is_same, snapshot
from kit.record.steps import InPlaceChange
from kit.record.stored import Prefix

_LATEST = 2  # A node that edits a message in place nearly always edits one of the last two.


class Copies(StateRecorder):
    """A StateRecorder that is quick for a router that reads a long conversation in every step."""

    def __init__(self, reduced: Collection[str] = ()) -> None:
        super().__init__(reduced)
        self._lists_read: dict[str, tuple[list[Any], Prefix]] = {}  # The items, and their copies.

    def store_read(self, key: str, value: Any) -> Any:
        """Store what a function read. Of a list that has only grown, the new items are copied."""
        if type(value) is not list:
            return self.store(("read", key), value)
        stored = self._with_new_items(key, value) or self.store(("read", key), value)
        if type(stored) is Prefix:
            self._lists_read[key] = value.copy(), stored
        return stored

    def changed_in_place(self, step: int, written: Collection[str]) -> tuple[InPlaceChange, ...]:
        if found := super().changed_in_place(step, written):
            self._lists_read.clear()
        return found

    def _with_new_items(self, key: str, value: list[Any]) -> Prefix | None:
        with suppress(Exception):  # It was not read before, or it holds arrays, which refuse `==`.
            items, earlier = self._lists_read.pop(key)
            size, parts = len(items), earlier.parts
            # `==` is quick here, because it skips items that are one object.
            has_grown = len(parts) == size and value[:size] == items
            if has_grown and is_same(items[-_LATEST:], parts[-_LATEST:]):
                parts += snapshot(value[size:])
                return Prefix(list, parts, len(value))
        return None
