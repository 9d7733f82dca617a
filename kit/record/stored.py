"""How the record stores a value.

A short value is stored as a copy. A long one, such as a conversation, usually differs from its
last version only at the end. Its versions share one list of parts, so that the record grows by
what is new and not by the whole value.
"""

from dataclasses import dataclass
from threading import Lock
from typing import Any

from kit.record.snapshot import have_same_types, is_flat, is_same, snapshot

Values = dict[str, Any]  # Some keys of a state, with their values.
StoredValues = dict[str, Any]  # The same, where each value has gone through `store`.

_LONG_FROM: dict[type, int] = {list: 32, tuple: 32, dict: 32, set: 32, str: 1000}
_adding_parts = Lock()  # The nodes of one step store their writes from several threads.


@dataclass(slots=True, eq=False, repr=False)
class Prefix:
    """One version of a long value: the first `length` items of the shared list `parts`."""

    kind: type
    parts: list[Any]  # Items, a dict's pairs, or pieces of a text.
    length: int

    @property
    def longest(self) -> "Prefix":
        """The version that has all the parts."""
        return Prefix(self.kind, self.parts, len(self.parts))


def store(value: Any, previous: Any = None) -> Any:
    """The record's copy of a value. It shares what it can with the stored version before it."""
    kind = type(value)
    if kind not in _LONG_FROM or len(value) < _LONG_FROM[kind]:
        return value.copy() if kind is list and is_flat(value) else snapshot(value)
    shared = previous.parts if type(previous) is Prefix and previous.kind is kind else []
    with _adding_parts:
        parts = _split(value, shared)
        if _are_same(parts[: len(shared)], shared[: len(parts)]):
            shared += snapshot(parts[len(shared) :])
        else:
            shared = [_reused(parts, at, shared) for at in range(len(parts))]
    return Prefix(kind, shared, len(parts))


def peek(stored: Any) -> Any:
    """The value that was stored, to read only: it shares its items with the record."""
    if type(stored) is not Prefix:
        return stored
    parts = stored.parts[: stored.length]
    if stored.kind is list:
        return parts
    return "".join(parts) if stored.kind is str else stored.kind(parts)


def restore(stored: StoredValues) -> Values:
    """A copy of the values that were stored, which the caller may change."""
    return snapshot({key: peek(value) for key, value in stored.items()})


def _split(value: Any, shared: list[Any]) -> list[Any]:
    """A value's parts. A set and a text begin with the shared parts, if they hold them all."""
    if isinstance(value, str):
        known = "".join(shared)
        pieces = [*shared, value[len(known) :]] if value.startswith(known) else [value]
        return list(filter(None, pieces))
    if isinstance(value, set) and value.issuperset(shared):
        return [*shared, *value.difference(shared)]
    return list(value.items() if isinstance(value, dict) else value)


def _are_same(parts: list[Any], earlier: list[Any]) -> bool:
    """Are these equal, and of the same types? For `==` alone, 0, 0.0 and False are one value."""
    return is_same(parts, earlier) and have_same_types(parts, earlier)


def _reused(parts: list[Any], at: int, earlier: list[Any]) -> Any:
    """The earlier copy of a part, if it has kept its distance from the start or from the end."""
    for place in (at, at + len(earlier) - len(parts)):
        old = earlier[place : place + 1]
        if old and _are_same([parts[at]], old):
            return old[0]
    return snapshot(parts[at])
