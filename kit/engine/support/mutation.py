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


def fingerprint(state: Any) -> dict[str, object]:
    """What each key of a state holds: a scalar itself, or else which object, and its size."""
    marks = state.copy() if type(state) is dict else _as_dict(state)
    for key in marks:
        value = marks[key]
        if (kind := type(value)) not in SCALARS:
            marks[key] = (id(value), kind in CONTAINERS and len(value))
    return marks


def _as_dict(state: Any) -> Values:
    if isinstance(state, dict):
        return dict(dict.items(state))  # A watched dict must not count this as a read.
    return {name: getattr(state, name) for name in field_names(state) or ()}


def changed_keys(before: dict[str, object], after: dict[str, object]) -> list[str]:
    """The keys in which two fingerprints differ."""
    differing = dict(before.items() ^ after.items())
    return [key for key in before | after if key in differing]


def is_returned_unchanged(value: Any, state: Values, key: str) -> bool:
    """Is this value the same list, dict or set object that the state holds?"""
    return state.get(key) is value and type(value) in CONTAINERS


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
