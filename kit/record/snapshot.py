"""Copy a value for the record, and check later whether the original is still the same."""

import sys
from collections import deque
from contextlib import suppress
from copy import copy
from dataclasses import fields, is_dataclass
from itertools import chain, compress, repeat
from operator import attrgetter, is_
from typing import Any, TypeVar

T = TypeVar("T")

SCALARS = {str, int, float, bool, type(None)}
_joined = chain.from_iterable
_MODEL_DATA = attrgetter("__class__", "__dict__", "model_extra")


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
    """Copy a value. `seen` holds the copies that were made so far, by the id of their originals.

    All the loops are here, so that each level of a deeply nested value costs only one call.
    """
    clone: Any
    kind: Any = type(value)
    if kind in SCALARS:
        return value
    if (identity := id(value)) in seen:
        return seen[identity]
    try:
        is_dict = kind is not list and isinstance(value, dict)
        if is_dict or kind is list or isinstance(value, (list, deque)):
            if kind is list or kind is dict:
                clone = seen[identity] = value.copy()
            else:  # This is `copy(value)`, but quicker for a chat message.
                clone = seen[identity] = getattr(kind, "__copy__", copy)(value)
            for place, item in value.items() if is_dict else enumerate(value):
                if type(item) not in SCALARS:
                    clone[place] = _copy(item, seen)
            return clone
        if is_model(kind):
            clone = seen[identity] = value.__copy__()
            for values in (vars(clone), clone.model_extra or {}):
                for name, item in values.items():
                    if type(item) not in SCALARS:  # A message has several empty dicts.
                        values[name] = {} if type(item) is dict and not item else _copy(item, seen)
        elif isinstance(value, (set, bytearray)):
            return copy(value)
        elif kind is tuple or (isinstance(value, tuple) and hasattr(value, "_make")):
            return getattr(value, "_make", tuple)([_copy(item, seen) for item in value])
        elif names := field_names(value):
            clone = seen[identity] = copy(value)
            for name in names:  # `object.__setattr__` also reaches a frozen instance.
                object.__setattr__(clone, name, _copy(getattr(value, name), seen))
        else:
            return value
        return clone
    except RecursionError:
        raise
    except Exception:  # A read-only dict, say, or a dataclass that forbids copies.
        seen[identity] = value
        return value


def is_same(one: Any, other: Any) -> bool:
    """Do two values hold the same data? Unlike `==`, this works for any value and its snapshot."""
    try:
        if one is other or _are_equal_models(one, other) or (one == other) is True:
            return True
    except Exception:  # Arrays refuse `==`, and a list that holds itself never ends.
        pass
    return _has_same_parts(one, other)


def have_same_types(items: list[Any], others: list[Any]) -> bool:
    """Do two equal lists also have the same types, at any depth? For `==`, 0 is 0.0 and False."""
    try:
        return _have_same_types(items, others)
    except RecursionError:  # A value holds itself.
        return _has_same_parts(items, others)


def _have_same_types(items: list[Any], others: list[Any]) -> bool:
    """All the items of one type are opened together, so a long list costs few calls."""
    kinds = [*map(type, items)]
    if kinds != [*map(type, others)]:
        return False
    for kind in set(kinds) - SCALARS:
        chosen = [*map(is_, kinds, repeat(kind))]
        mine, theirs = [*compress(items, chosen)], [*compress(others, chosen)]
        if is_dataclass(kind):  # Its `==` may skip a field, and that may lead back to it.
            is_alike = all(map(_has_same_parts, mine, theirs))
        else:
            is_alike = _have_same_types(_contents(mine, kind), _contents(theirs, kind))
        if not is_alike:
            return False
    return True


def _contents(values: list[Any], kind: type) -> list[Any]:
    """What some values of one type hold, in one list."""
    if issubclass(kind, dict):
        return [*_joined(values), *_joined(map(dict.values, values))]
    if issubclass(kind, (list, tuple, deque, set, frozenset)):
        return [*_joined(values)]
    if is_model(kind):
        extras = filter(None, map(attrgetter("model_extra"), values))
        return [*_joined(vars(value).values() for value in values), *extras]
    return []


def _are_equal_models(one: Any, other: Any) -> bool:
    """A quick test for two lists of pydantic models, such as messages, whose own `==` is slow."""
    if type(one) is not list or type(other) is not list or not one or not is_model(type(one[0])):
        return False
    with suppress(AttributeError):  # A later item is not a model.
        return [*map(_MODEL_DATA, one)] == [*map(_MODEL_DATA, other)]
    return False


def _has_same_parts(one: Any, other: Any) -> bool:
    """Compare two values part by part. It does not call itself, so a value can have any depth."""
    unchecked = [(one, other)]
    seen: set[tuple[int, int]] = set()
    while unchecked:
        one, other = unchecked.pop()
        if one is other or (id(one), id(other)) in seen:
            continue
        if type(one) is not type(other):
            return False
        mine, theirs = _parts(one), _parts(other)
        if mine is not None and theirs is not None and len(mine) == len(theirs):
            seen.add((id(one), id(other)))
            unchecked += zip(mine, theirs, strict=True)
        elif type(one) not in (*SCALARS, set, bytearray) or one != other:
            return False
    return True


def _parts(value: Any) -> list[Any] | None:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, (list, tuple, deque)):
        return list(value)
    names = field_names(value)
    return None if names is None else [getattr(value, name) for name in names]
