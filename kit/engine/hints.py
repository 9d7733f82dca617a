"""Reading a state's class: its keys, their reducers and their empty values."""

import dataclasses
import inspect
from collections import abc
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NotRequired, Required, get_args, get_origin, get_type_hints

from kit.engine.snapshot import is_model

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
    if not callable(reducer):
        return None
    with suppress(ValueError):  # Some built-in functions, such as `max`, have no signature.
        parameters = inspect.signature(reducer).parameters.values()
        if sum(each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters) == 2:
            return reducer
    raise ValueError(
        f"The reducer of {key!r} must take exactly two values. Write lambda old, new: ..."
    )


def example_reducer(value: object) -> str:
    """For advice: an annotation that would combine two values like this one."""
    kind = type(value).__name__
    if kind in ("list", "tuple", "int", "float"):
        return f"Annotated[{kind}, operator.add]"
    if kind in ("dict", "set"):
        return f"Annotated[{kind}, operator.or_]"
    return f"Annotated[{kind}, lambda old, new: ...]"


def empty_value(hint: Any) -> Any:
    """`[]` for `Annotated[list[str], ...]`, and so on. It raises for a type that has none."""
    declared = _unwrapped(get_args(hint)[0])
    kind = get_origin(declared) or declared
    return _CONCRETE.get(kind, kind)()


def _unwrapped(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) in (Required, NotRequired) else hint
