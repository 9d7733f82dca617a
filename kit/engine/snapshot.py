"""Copies for the record, which later changes to the original cannot reach."""

import sys
from collections import deque
from copy import copy
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

T = TypeVar("T")

_IMMUTABLE = {str, int, float, bool, type(None)}


def is_model(cls: type) -> bool:
    """Is this a pydantic model? A program that has one has already paid for the import."""
    return "pydantic" in sys.modules and issubclass(cls, sys.modules["pydantic"].BaseModel)


def field_names(value: object) -> list[str] | None:
    """The fields of a dataclass or pydantic instance, or None for any other value."""
    cls: Any = type(value)
    if is_dataclass(cls):
        return [field.name for field in fields(cls) if hasattr(value, field.name)]
    return [name for name in cls.model_fields if name in vars(value)] if is_model(cls) else None


def snapshot(value: T) -> T:
    """Copy containers and schema objects, however nested.

    Anything else passes through as it is: `deepcopy` would fail on a lock or clone a client.
    """
    return value if type(value) in _IMMUTABLE else _copy(value, {})


def _copy(value: Any, seen: dict[int, Any]) -> Any:
    if type(value) in _IMMUTABLE:
        return value
    if id(value) in seen:
        return seen[id(value)]
    try:
        if isinstance(value, (dict, list, deque)):
            clone = seen[id(value)] = value.copy() if type(value) in (dict, list) else copy(value)
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                if type(item) not in _IMMUTABLE:
                    clone[key] = _copy(item, seen)
            return clone
        if isinstance(value, (set, bytearray)):
            return copy(value)
        if type(value) is tuple or (isinstance(value, tuple) and hasattr(value, "_make")):
            return getattr(value, "_make", tuple)([_copy(item, seen) for item in value])
        if names := field_names(value):
            clone = seen[id(value)] = copy(value)
            for name in names:  # `object.__setattr__` also reaches a frozen instance
                object.__setattr__(clone, name, _copy(getattr(value, name), seen))
            if extras := getattr(value, "__pydantic_extra__", None):
                clone.__pydantic_extra__.update(_copy(extras, seen))
            return clone
    except RecursionError:
        raise
    except Exception:  # A read-only dict, say, or a dataclass that forbids copies.
        seen[id(value)] = value
    return value
