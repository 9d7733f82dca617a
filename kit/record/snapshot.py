"""Copy a value for the record, and check later whether the original is still the same."""

import sys
from collections import deque
from contextlib import suppress
from copy import copy
from dataclasses import fields, is_dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")

SCALARS = {str, int, float, bool, type(None)}
_MODEL_DATA = attrgetter("__class__", "__dict__", "__pydantic_extra__")


def is_model(cls: type) -> bool:
    """Is this a pydantic model? If pydantic is not imported yet, it cannot be one."""
    return "pydantic" in sys.modules and issubclass(cls, sys.modules["pydantic"].BaseModel)


def field_names(value: object) -> list[str] | None:
    """The fields of a dataclass or pydantic instance, or None for any other value."""
    cls: Any = type(value)
    if is_dataclass(cls):
        return [field.name for field in fields(cls) if hasattr(value, field.name)]
    return [name for name in cls.model_fields if name in vars(value)] if is_model(cls) else None


def snapshot(value: T) -> T:
    """Copy containers, dataclasses and pydantic models, at any depth.

    Any other object is kept as it is: `deepcopy` would fail on a lock or clone a client.
    """
    clone: T = value if type(value) in SCALARS else _copy(value, {})
    return clone


def is_flat(items: list[Any]) -> bool:
    """Does this list hold only numbers, texts and None?"""
    for item in items:  # noqa: SIM110  # For the usual short list, this is quicker than `all`.
        if type(item) not in SCALARS:
            return False
    return True


def _copy(value: Any, seen: dict[int, Any]) -> Any:
    clone: Any
    kind: Any = type(value)
    if kind in SCALARS:
        return value
    if id(value) in seen:
        return seen[id(value)]
    try:
        if isinstance(value, (dict, list, deque)):
            clone = seen[id(value)] = value.copy() if kind is dict or kind is list else copy(value)
            for place, item in value.items() if isinstance(value, dict) else enumerate(value):
                if type(item) not in SCALARS:
                    clone[place] = _copy(item, seen)
            return clone
        if _is_usual_model(kind):
            return _copy_model(value, seen)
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


@lru_cache(maxsize=256)
def _is_usual_model(cls: Any) -> bool:
    """Is this a pydantic model that has no `__copy__` of its own?"""
    return is_model(cls) and cls.__copy__ is sys.modules["pydantic"].BaseModel.__copy__


def _copy_model(model: Any, seen: dict[int, Any]) -> Any:
    """Copy a pydantic model and its fields. `copy` would be slow for a long list of messages."""
    clone = seen[id(model)] = object.__new__(type(model))
    values = vars(model).copy()
    for name, item in values.items():
        if (kind := type(item)) not in SCALARS:
            values[name] = kind() if kind in (dict, list) and not item else _copy(item, seen)
    extra, private = model.__pydantic_extra__, model.__pydantic_private__
    assign = object.__setattr__
    assign(clone, "__dict__", values)
    assign(clone, "__pydantic_fields_set__", model.__pydantic_fields_set__.copy())
    assign(clone, "__pydantic_extra__", {} if extra == {} else _copy(extra, seen))
    assign(clone, "__pydantic_private__", private and private.copy())
    return clone


def is_same(one: Any, other: Any) -> bool:
    """Do two values hold the same data? Unlike `==`, this works for any value and its snapshot."""
    try:
        if one is other or _are_equal_models(one, other) or (one == other) is True:
            return True
    except Exception:  # Arrays refuse `==`, and a list that holds itself never ends.
        pass
    return _has_same_parts(one, other, set())


def _are_equal_models(one: Any, other: Any) -> bool:
    """A quick test for two lists of pydantic models, such as messages, whose own `==` is slow."""
    if type(one) is not list or type(other) is not list or not one or not is_model(type(one[0])):
        return False
    with suppress(AttributeError):  # A later item is not a model.
        return [*map(_MODEL_DATA, one)] == [*map(_MODEL_DATA, other)]
    return False


def _has_same_parts(one: Any, other: Any, seen: set[tuple[int, int]]) -> bool:
    if one is other or (id(one), id(other)) in seen:
        return True
    if type(one) is not type(other):
        return False
    mine, theirs = _parts(one), _parts(other)
    if mine is None or theirs is None:
        return type(one) in (*SCALARS, set, bytearray) and bool(one == other)
    seen.add((id(one), id(other)))
    return len(mine) == len(theirs) and all(map(_has_same_parts, mine, theirs, [seen] * len(mine)))


def _parts(value: Any) -> list[Any] | None:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, (list, tuple, deque)):
        return list(value)
    names = field_names(value)
    return None if names is None else [getattr(value, name) for name in names]
