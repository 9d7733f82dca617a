"""Read a state's class: its keys, their reducers and their empty values."""

import dataclasses
import inspect
from collections import abc
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NotRequired, Required, get_args, get_origin, get_type_hints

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


def takes_two_values(function: Any) -> bool:
    """Could this be a reducer?"""
    with suppress(ValueError, TypeError):  # Some built-in functions, such as `max`, do not say.
        parameters = inspect.signature(function).parameters.values()
        return sum(each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters) == 2
    return False


def empty_value(hint: Any) -> Any:
    """`[]` for `Annotated[list[str], ...]`, and so on. It raises for a type that has none."""
    declared = _unwrapped(get_args(hint)[0])
    kind = get_origin(declared) or declared
    return _CONCRETE.get(kind, kind)()


def is_command_class(cls: object) -> bool:
    """Is this the kit's Command or LangGraph's? Neither is imported here."""
    modules = ("kit.engine.commands", "langgraph.types")
    return isinstance(cls, type) and cls.__name__ == "Command" and cls.__module__ in modules


def _unwrapped(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) in (Required, NotRequired) else hint
