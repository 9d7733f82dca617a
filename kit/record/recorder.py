"""Keep the record's copy of a run's state up to date, step by step."""

from collections.abc import Collection, Hashable, Sized
from typing import Any

from kit.record.snapshot import SCALARS, is_flat, is_same, snapshot
from kit.record.steps import InPlaceChange, Step
from kit.record.stored import Prefix, StoredValues, Values, peek, store

# To find a change inside a value, the value is compared with its copy. Doing that in every step
# would make a long conversation slow, so a long value is compared less often: once in 50 steps for
# 200 items, and when the run ends. Its length is compared in every step.
ALWAYS_COMPARED_UP_TO = 32  # Items.
ITEMS_COMPARED_PER_STEP = 4  # Of a longer value, on average.

_NUMBERS_AND_NONE = SCALARS - {str}
_MISSING = object()
_NO_CHANGES: StoredValues = {}


class StateRecorder:
    """Copies the values that each step changes, and finds those that were changed in place.

    For each step, call `changed_in_place` before its writes are applied, and `changes` after.
    """

    def __init__(self, reduced: Collection[str] = ()) -> None:
        self._reduced = reduced  # The keys that have a reducer.
        self._live: Values = {}  # The real state, whose objects the nodes can change.
        self._stored: StoredValues = {}  # The record's copy of that state.
        self._growing: dict[str, Prefix] = {}  # The lists in that copy which `_append` extends.
        self._latest: dict[Hashable, Any] = {}  # For each series, the value that was stored last.
        # For each value that can be changed in place: its size, and when it last equalled its copy.
        self._sizes: dict[str, int] = {}
        self._compared_in: dict[str, int] = {}
        self._outdated: Collection[str] = ()  # The keys whose copies must be made again.

    def store(self, series: Hashable, value: Any) -> Any:
        """Return the record's copy of a value.

        `series` names values that follow one another, such as the writes to one key. The copy
        shares its unchanged items with the last copy of the same series.
        """
        if type(value) in _NUMBERS_AND_NONE:
            return value
        stored = self._latest[series] = store(value, self._latest.get(series))
        return stored

    def changed_in_place(self, step: int, written: Collection[str]) -> tuple[InPlaceChange, ...]:
        """The values that no longer equal their copies."""
        found: tuple[InPlaceChange, ...] = ()
        if not self._sizes:
            return found
        for key, size in self._sizes.items():
            value, steps = self._live[key], step - self._compared_in[key]
            if (len(value) if type(value) is list else _size_of(value)) != size:
                found += (InPlaceChange(key, step),)
            elif (
                size <= ALWAYS_COMPARED_UP_TO
                or size <= steps * ITEMS_COMPARED_PER_STEP
                or (key in written and key not in self._reduced)  # It is about to be replaced.
            ):
                if not is_same(value, peek(self._stored[key])):
                    found += (InPlaceChange(key, min(step - steps + 1, step)),)
                self._compared_in[key] = step
        if found:
            self._outdated = {*self._outdated, *(change.key for change in found)}
        return found

    def changes(
        self, step: int, values: Values, writes: StoredValues, appending: Collection[str] = ()
    ) -> tuple[StoredValues, StoredValues | None]:
        """Take `values` as the state after a step. Return the step's `changes` and `appended`.

        A key in `appending` has had only one write, and its reducer adds each new item at the end.
        """
        changes, appended = {}, {}
        for key in values:
            value = values[key]
            if key in writes or value is not self._live.get(key, _MISSING) or key in self._outdated:
                if type(value) in _NUMBERS_AND_NONE and key not in self._sizes:
                    changes[key] = self._stored[key] = value
                elif items := self._append(
                    key, value, writes.get(key) if key in appending else None
                ):
                    appended[key] = items
                else:
                    write = writes.get(key, _MISSING)
                    changes[key] = self._stored[key] = self._copy(step, key, value, write)
        self._live = values
        self._outdated = ()
        if not appended:
            return changes, None
        # A dict takes much memory, so a step that only adds its writes keeps no dict of its own.
        for key in writes:
            if appended.get(key) is not writes[key]:
                return changes or _NO_CHANGES, appended
        return changes or _NO_CHANGES, writes if len(writes) == len(appended) else appended

    def continue_from(self, step: int, values: Values) -> None:
        """Take a state that may differ from the record's. The next step then holds every key."""
        self.changes(step, values, {})
        self._outdated = set(values)

    def changes_without_writes(self, step: int) -> StoredValues:
        """For a step that was not applied: the copies of the values that were changed in place."""
        changes, _ = self.changes(step, self._live, {})
        return changes

    def with_final_changes(self, number: int, last: Step) -> Step:
        """The last step of a run, with the changes in place that were not found until now."""
        found = [
            InPlaceChange(key, self._compared_in[key] + 1)
            for key in self._sizes
            if self._compared_in[key] < number
            and not is_same(self._live[key], peek(self._stored[key]))
        ]
        changes = last.changes | {key: store(self._live[key]) for key, _ in found}
        return last._replace(changes=changes, in_place=(*last.in_place, *found))

    def copy_of(self, state: Values) -> Values:
        """A copy of a state. A list that a reducer collected shares the items that are stored."""
        shared = {}
        for key in self._reduced:
            stored = self._stored.get(key)
            if type(stored) is Prefix and is_same(state.get(key), value := peek(stored)):
                shared[key] = value
        return state | snapshot({key: state[key] for key in state if key not in shared}) | shared

    def _copy(self, step: int, key: str, value: Any, write: Any) -> Any:
        previous = self._stored.get(key)
        is_the_write = key not in self._reduced and is_same(value, peek(write))
        stored = write if is_the_write else self._new_copy(key, value, previous)
        if stored is value or type(value) is str:  # It cannot change, or cannot be copied.
            self._sizes.pop(key, None)
        else:
            self._sizes[key], self._compared_in[key] = _size_of(value), step
        return stored

    def _new_copy(self, key: str, value: Any, previous: Any) -> Any:
        return store(value, previous)

    def _append(self, key: str, value: Any, write: Any) -> list[Any] | None:
        """If a reducer only added items to the end of a long list, copy them and return them."""
        stored, old = self._stored.get(key), self._live.get(key)
        if type(stored) is not Prefix or type(value) is not list or type(old) is not list:
            return None
        items = value[len(old) :]
        if not items or key not in self._reduced or key in self._outdated:
            return None
        is_the_write = type(write) is list and len(write) == len(items)
        if not (is_the_write or _starts_with(value, old)):
            return None
        items = write if is_the_write and is_flat(items) else [*map(snapshot, items)]
        if stored is not self._growing.get(key):  # A step holds it, so it must not change.
            stored = self._stored[key] = self._growing[key] = Prefix(list, peek(stored), len(old))
        stored.parts += items
        stored.length = self._sizes[key] = len(value)
        return items


def _starts_with(value: list[Any], start: list[Any]) -> bool:
    try:  # This is quick, because `==` skips an item that is the same object in both lists.
        return value[: len(start)] == start
    except Exception:  # An array refuses `==`.
        return False


def _size_of(value: Any) -> int:
    return len(value) if isinstance(value, Sized) else 0
