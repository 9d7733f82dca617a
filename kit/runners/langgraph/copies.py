"""The record's copies of a LangGraph run's values."""

from collections.abc import Collection, Hashable
from contextlib import suppress
from typing import Any

from kit.record.recorder import StateRecorder
from kit.record.snapshot import is_same, snapshot
from kit.record.steps import InPlaceChange
from kit.record.stored import Prefix, peek

_LATEST = 2  # A node that edits a message in place nearly always edits one of the last two.


class ConversationRecorder(StateRecorder):
    """A StateRecorder for long conversations.

    The same messages are written, held in the state, and read by a router in every step. They
    are copied once. Later, a message that is the same object as before gets the same copy.
    """

    def __init__(self, reduced: Collection[str] = ()) -> None:
        super().__init__(reduced)
        self._known: dict[Hashable, tuple[list[Any], list[Any]]] = {}  # Items, and their copies.

    def store(self, series: Hashable, value: Any) -> Any:
        stored = super().store(series, value)
        if type(value) is list:
            self._remember(series, value, stored)
        return stored

    def store_read(self, key: str, value: Any) -> Any:
        """Store what a function read."""
        if type(value) is list and (copies := self._copies_of(key, value)):
            return Prefix(list, copies, len(copies))
        stored = super().store(("read", key), value)
        self._remember(key, value, stored)
        return stored

    def changed_in_place(self, step: int, written: Collection[str]) -> tuple[InPlaceChange, ...]:
        if found := super().changed_in_place(step, written):
            self._known.clear()
        return found

    def _new_copy(self, key: str, value: Any, previous: Any) -> Any:
        if previous is None and type(value) is list and (copies := self._copies_of(key, value)):
            return Prefix(list, copies.copy(), len(copies))
        stored = super()._new_copy(key, value, previous)
        self._remember(key, value, stored)
        return stored

    def _remember(self, key: Hashable, value: Any, stored: Any) -> None:
        if type(stored) is Prefix and stored.kind is list and key not in self._known:
            self._known[key] = value.copy(), peek(stored)

    def _copies_of(self, key: str, value: list[Any]) -> list[Any] | None:
        """The copies of its items, if it is the known list with or without new items at its end."""
        with suppress(Exception):  # No list is known, or it holds arrays, which refuse `==`.
            items, copies = self._known.pop(key)
            # This is quick, because `==` skips an item that is the same object in both lists.
            has_grown = value[: len(items)] == items
            if has_grown and is_same(items[-_LATEST:], copies[-_LATEST:]):
                copies += snapshot(value[len(items) :])
                self._known[key] = value.copy(), copies
                return copies
        return None
