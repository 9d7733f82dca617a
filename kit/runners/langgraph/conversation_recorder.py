"""The record's copies of a LangGraph run's values."""

import operator
from collections.abc import Collection, Hashable
from typing import Any

from kit.record.recorder import ALWAYS_COMPARED_UP_TO, StateRecorder
from kit.record.snapshot import is_same, snapshot
from kit.record.steps import InPlaceChange
from kit.record.stored import Prefix, peek

# In a long list, only this many items at the end are compared with their copies. A node that edits
# a message in place nearly always edits one of those.
_LATEST = 2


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
        if type(stored) is Prefix:  # A long write, such as the input, is the whole conversation.
            self._remember(series, value, stored)
        return stored

    def store_read(self, key: str, value: Any) -> Any:
        """Store what a function read."""
        if type(value) is list and (copies := self._copies_of(key, value)):
            return _as_stored(copies)
        stored = super().store(("read", key), value)
        self._remember(key, value, stored)
        return stored

    def changed_in_place(self, step: int, written: Collection[str]) -> tuple[InPlaceChange, ...]:
        if found := super().changed_in_place(step, written):
            self._known.clear()
        return found

    def _new_copy(self, key: str, value: Any, previous: Any) -> Any:
        is_new_series = type(value) is list and type(previous) is not Prefix
        if is_new_series and (copies := self._copies_of(key, value)):
            return _as_stored(copies.copy())
        stored = super()._new_copy(key, value, previous)
        self._remember(key, value, stored)
        return stored

    def _remember(self, key: Hashable, value: Any, stored: Any) -> None:
        if type(value) is list and key not in self._known:
            self._known[key] = value.copy(), list(peek(stored))

    def _copies_of(self, key: str, value: list[Any]) -> list[Any] | None:
        """The copies of its items, if it is the known list with or without new items at its end."""
        if key not in self._known:
            return None
        items, copies = self._known.pop(key)
        has_grown = len(value) >= len(items) and all(map(operator.is_, value, items))
        first = 0 if len(items) <= ALWAYS_COMPARED_UP_TO else -_LATEST
        if not (has_grown and is_same(items[first:], copies[first:])):
            return None
        copies += snapshot(value[len(items) :])
        self._known[key] = value.copy(), copies
        return copies


def _as_stored(copies: list[Any]) -> Any:
    """The stored form of a list, which stays the same when `copies` grows."""
    is_long = len(copies) > ALWAYS_COMPARED_UP_TO
    return Prefix(list, copies, len(copies)) if is_long else copies.copy()
