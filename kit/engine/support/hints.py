"""Read a state's class: its keys, their reducers and their empty values."""

import dataclasses
import inspect
import operator
from collections import abc
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NotRequired, Required, get_args, get_origin, get_type_hints

from kit.engine.messages import add_messages
from kit.engine.support.langgraph_objects import refuse_channel
from kit.record.snapshot import is_model

Reducer = Callable[[Any, Any], Any]

_CONCRETE: dict[Any, type] = {
    abc.Sequence: list,
    abc.MutableSequence: list,
    abc.Set: set,
    abc.MutableSet: set,
    abc.Mapping: dict,
    abc.MutableMapping: dict,
}


def hints_of(cls: Any) -> dict[str, Any]:
    """The type of each key. Empty unless this is a class that declares some."""
    if not isinstance(cls, type):
        return {}
    hints = get_type_hints(cls, include_extras=True)
    keys = list(hints)
    if is_model(cls):
        keys = list(cls.model_fields)  # type: ignore[attr-defined]
    elif dataclasses.is_dataclass(cls):
        keys = [field.name for field in dataclasses.fields(cls)]
    return {key: _unwrapped(hints[key]) for key in keys}


def reducer_of(key: str, hint: Any) -> Reducer | None:
    """The function at the end of `Annotated[list, function]`."""
    reducer: Reducer | None = getattr(hint, "__metadata__", [None])[-1]
    refuse_channel(key, reducer)
    if not callable(reducer):
        return None
    if takes_two_values(reducer):
        return reducer
    raise ValueError(
        f"The reducer of {key!r} must take exactly two values. Write lambda old, new: ..."
    )


def takes_two_values(function: Any) -> bool:
    """Could this be a reducer?"""
    with suppress(ValueError, TypeError):  # Some built-in functions, such as `max`, do not say.
        parameters = inspect.signature(function).parameters.values()
        return sum(each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters) == 2
    return False


def appending_keys(reducers: Mapping[str, Reducer]) -> set[str]:
    """The keys whose reducer is known to add the new items of a write at the end."""
    return {key for key, reducer in reducers.items() if reducer in (operator.add, add_messages)}


def empty_value(hint: Any) -> Any:
    """`[]` for `Annotated[list[str], ...]`, and so on. It raises for a type that has none."""
    declared = _unwrapped(get_args(hint)[0])
    kind = get_origin(declared) or declared
    return _CONCRETE.get(kind, kind)()


def _unwrapped(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) in (Required, NotRequired) else hint
