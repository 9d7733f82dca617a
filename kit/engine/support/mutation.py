"""Notice that a node, a router or a reducer changed its argument in place.

These checks copy nothing. They see a key that was set or removed, and a container that grew or
shrank. The state's recorder finds deeper changes when the step ends.
"""

from typing import Any

from kit.engine.interrupt import add_note
from kit.engine.support.error_notes import with_note
from kit.engine.support.hints import Reducer
from kit.record.notes import ReducerChangedInPlace
from kit.record.snapshot import SCALARS, field_names
from kit.record.stored import Values
from kit.text.names import START

CONTAINERS = {list, dict, set}

# The values of a state, and the size of each one that is not a scalar. Only CONTAINERS have a size.
Fingerprint = tuple[Values, dict[str, int | None]]


def fingerprint(state: Any) -> Fingerprint:
    """What a state holds now."""
    values = state.copy() if type(state) is dict else _as_dict(state)
    sizes = {}
    for key in values:
        if (kind := type(values[key])) not in SCALARS:
            sizes[key] = len(values[key]) if kind in CONTAINERS else None
    return values, sizes


def has_changed(before: Fingerprint, state: Any) -> bool:
    """Was any key set, removed, added or resized since the fingerprint was taken?"""
    values, sizes = before
    now = state if type(state) is dict else _as_dict(state)
    if sizes:  # Even an empty loop takes time, and this runs twice in each step.
        for key in sizes:
            value, size = values[key], sizes[key]
            if (size is not None and len(value) != size) or now.get(key) is not value:
                return True
    try:
        return now != values  # This compares only the scalars: it skips an object that is the same.
    except Exception:  # A scalar was replaced by a value that refuses `!=`, such as an array.
        return True


def changed_keys(before: Fingerprint, state: Any) -> list[str]:
    """The keys for which `has_changed` is true."""
    values, sizes = before
    now = _as_dict(state)

    def has_key_changed(key: str) -> bool:
        return has_changed((_only(key, values), _only(key, sizes)), _only(key, now))

    return list(filter(has_key_changed, values | now))


def _only(key: str, values: Values) -> Values:
    return {key: values[key]} if key in values else {}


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
        giver = "the input" if writer == START else repr(writer)
        noted = with_note(
            error, f"The reducer of {key!r} failed on the value {new!r} from {giver}."
        )
        raise noted from noted.__cause__
    if size is not None and (result is old or len(old) != size):
        add_note(ReducerChangedInPlace(key))
    return result
