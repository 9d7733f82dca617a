"""The values that a state's class adds or converts: defaults, and what pydantic validates."""

import dataclasses
from contextlib import suppress
from typing import Any

from kit.record.recorder import StateRecorder
from kit.record.snapshot import is_same, snapshot
from kit.record.steps import Step
from kit.record.stored import StoredValues, Values, restore
from kit.rules.state import StateClass


def default_of(state_class: StateClass, key: str, others: Values) -> Any:
    """A key's default, or KeyError. A pydantic factory may work it out from the `others`."""
    if state_class.is_model:
        field = state_class.cls.model_fields[key]
        if not field.is_required():
            return field.get_default(call_default_factory=True, validated_data=others)
    elif state_class.is_object:
        field = state_class.cls.__dataclass_fields__[key]
        if field.default_factory is not dataclasses.MISSING:
            return field.default_factory()
        if field.default is not dataclasses.MISSING:
            return field.default
    raise KeyError(key)


def with_defaults(state_class: StateClass, values: Values) -> Values:
    """The values in the order of the class, with its defaults for the keys that are missing.

    A factory that makes another value each time, such as an id, has no default to show.
    """
    filled: Values = {}
    for key in state_class.hints:
        if key in values:
            filled[key] = values[key]
            continue
        with suppress(KeyError):
            default = default_of(state_class, key, filled)
            again = default_of(state_class, key, filled)
            if not has_factory(state_class, key) or is_same(default, again):
                filled[key] = default
    return filled


def has_factory(state_class: StateClass, key: str) -> bool:
    if state_class.is_model:
        return state_class.cls.model_fields[key].default_factory is not None
    return state_class.cls.__dataclass_fields__[key].default_factory is not dataclasses.MISSING


def defaults_for(state_class: StateClass, first: Step) -> Values:
    """The defaults of the keys that the input left out."""
    if not state_class.is_object:
        return {}
    filled = with_defaults(state_class, restore(first.changes))
    return snapshot({key: value for key, value in filled.items() if key not in first.changes})


def validated_values(instance: Any, values: Values, recorder: StateRecorder) -> StoredValues | None:
    """The fields of a pydantic state that validation made different from the written values."""
    differing = {}
    for key, field in type(instance).model_fields.items():
        if key in values or field.default_factory is None:
            written, seen = values.get(key, field.default), getattr(instance, key)
            if type(seen) is not type(written) or not is_same(seen, written):
                differing[key] = recorder.store(("validated", key), seen)
    return differing or None
