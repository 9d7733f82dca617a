"""Notice that a node, a router or a reducer changed its argument in place.

These checks copy nothing. They see a key that was set or removed, and a container that grew or
shrank. The state's recorder finds deeper changes when the step ends.
"""

from typing import Any

from kit.record.notes import ReducerChangedInPlace
from kit.record.snapshot import SCALARS, field_names
from kit.record.stored import Values
from kit.rules.error_notes import with_note
from kit.rules.hints import Reducer
from kit.rules.running import add_note
from kit.text.names import START
from kit.text.translation import tr

CONTAINERS = {list, dict, set}

# Each key of a state, with its value and the size of that value. Only CONTAINERS have a size.
Fingerprint = list[tuple[str, Any, int | None]]


def fingerprint(state: Any) -> Fingerprint:
    """What a state holds now."""
    values = state if type(state) is dict else _as_dict(state)
    marks = []
    for key in values:
        value = values[key]
        marks.append((key, value, len(value) if type(value) in CONTAINERS else None))
    return marks


def has_changed(before: Fingerprint, state: Any) -> bool:
    """Was any key set, removed, added or resized since the fingerprint was taken?"""
    now = state if type(state) is dict else _as_dict(state)
    for key, old, size in before:
        if key not in now or (size is not None and len(old) != size):
            return True
        if now[key] is not old and not _are_equal_scalars(now[key], old):
            return True
    return len(now) != len(before)


def changed_keys(before: Fingerprint, state: Any) -> list[str]:
    """The keys for which `has_changed` is true."""
    added = _as_dict(state)  # Each key that was there before is taken out of it.
    changed = []
    for key, old, size in before:
        if key not in added or has_changed([(key, old, size)], {key: added.pop(key)}):
            changed.append(key)
    return [*changed, *added]


def _are_equal_scalars(one: Any, other: Any) -> bool:
    return type(one) in SCALARS and type(other) in SCALARS and one == other


def _as_dict(state: Any) -> Values:
    if isinstance(state, dict):
        return dict(dict.items(state))  # A watched dict must not count this as a read.
    return {name: getattr(state, name) for name in field_names(state) or ()}


def is_returned_unchanged(value: Any, state: Any, key: str) -> bool:
    """Is this value the same list, dict or set object that the state holds?"""
    values = state if type(state) is dict else _as_dict(state)
    return values.get(key) is value and type(value) in CONTAINERS


def call_reducer(reducer: Reducer, key: str, old: Any, new: Any, writer: str) -> Any:
    """Call a reducer. If it changes `old` while a task is running, the task gets a note."""
    size = len(old) if type(old) in CONTAINERS else None
    try:
        result = reducer(old, new)
    except Exception as error:
        if writer == START:
            note = tr(
                "The reducer of {key!r} failed on the value {value!r} from the input.",
                key=key,
                value=new,
            )
        else:
            note = tr(
                "The reducer of {key!r} failed on the value {value!r} from {node!r}.",
                key=key,
                value=new,
                node=writer,
            )
        noted = with_note(error, note)
        raise noted from noted.__cause__
    if size is not None and (result is old or len(old) != size):
        add_note(ReducerChangedInPlace(key))
    return result
