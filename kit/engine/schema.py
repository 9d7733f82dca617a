"""The shape of a graph's state: its keys, its reducers, and the form in which nodes see it."""

import dataclasses
import inspect
from collections import abc
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NotRequired, Required, get_args, get_origin, get_type_hints

from kit.engine.commands import START
from kit.engine.errors import InvalidUpdateError, listed, suggest
from kit.engine.snapshot import field_names, is_model

Values = dict[str, Any]
Reducer = Callable[[Any, Any], Any]

_CONCRETE: dict[Any, type] = {
    abc.Sequence: list,
    abc.MutableSequence: list,
    abc.Set: set,
    abc.MutableSet: set,
    abc.Mapping: dict,
    abc.MutableMapping: dict,
}


class Schema:
    """A TypedDict, dataclass or pydantic model, as the engine uses it."""

    def __init__(self, cls: Any) -> None:
        self.cls = cls
        self.hints = _hints_of(cls)
        self.is_model = is_model(cls)
        self.is_object = self.is_model or dataclasses.is_dataclass(cls)
        self.reducers = {
            key: reducer for key, hint in self.hints.items() if (reducer := _reducer_of(key, hint))
        }

    def empty(self) -> Values:
        """The state before the input: each key with a reducer holds its type's empty value."""
        values = {}
        for key in self.reducers:
            declared = get_args(self.hints[key])[0]
            while get_origin(declared) in (Required, NotRequired):
                declared = get_args(declared)[0]
            kind = get_origin(declared) or declared
            with suppress(Exception):  # A type with no empty value starts at its first write.
                values[key] = _CONCRETE.get(kind, kind)()
        return values

    def merge(self, values: Values, updates: list[tuple[str, Values]]) -> Values:
        """The state after the (node, update) pairs of one step."""
        merged = values.copy()
        writers: dict[str, str] = {}
        for node, update in updates:
            for key, value in update.items():
                if key in self.reducers:
                    value = self._reduce(node, key, merged[key], value) if key in merged else value
                elif key in writers:
                    raise InvalidUpdateError(
                        f"{writers[key]!r} and {node!r} both wrote {key!r} in one step. Give each "
                        f"its own key, or give {key!r} a reducer: Annotated[list, operator.add]."
                    )
                merged[key] = value
                writers[key] = node
        return merged

    def _reduce(self, node: str, key: str, old: Any, new: Any) -> Any:
        try:
            return self.reducers[key](old, new)
        except Exception as error:
            error.add_note(f"The reducer of {key!r} could not take {new!r} from {node!r}.")
            raise

    def view(self, values: Values) -> Any:
        """The state as a node receives it."""
        return self.cls(**values) if self.is_object else values.copy()

    def validate(self, values: Values, updates: list[tuple[str, Values]]) -> None:
        """Have a pydantic model check the state. The error names who wrote the bad value."""
        if not self.is_model:
            return
        try:
            self.cls(**values)
        except ValueError as error:
            raise _blaming(error, updates) from None

    def complete(self, values: Values) -> Values:
        """The values in the schema's order, with its defaults for the keys that are missing."""
        filled: Values = {}
        for key in self.hints:
            with suppress(KeyError):
                filled[key] = values[key] if key in values else self.default(key, filled)
        return filled

    def default(self, key: str, others: Values) -> Any:
        """The key's default, which a pydantic factory may derive from `others`; or KeyError."""
        if self.is_model:
            field = self.cls.model_fields[key]
            if not field.is_required():
                return field.get_default(call_default_factory=True, validated_data=others)
        elif self.is_object:
            field = self.cls.__dataclass_fields__[key]
            if field.default_factory is not dataclasses.MISSING:
                return field.default_factory()
            if field.default is not dataclasses.MISSING:
                return field.default
        raise KeyError(key)

    def check_input(self, given: object, onto: Values | None = None) -> None:
        """Raise a ValueError that lists, in plain words, all that is wrong with an input."""
        values = as_update(given)
        if values is None:
            raise ValueError(f"The input must be a dict of the state's keys, not {given!r}.")
        faults = [
            f"The state has no key {key!r}. {suggest(key, self.hints)}"
            for key in values
            if key not in self.hints
        ]
        if not faults:
            try:
                self.view((onto or self.empty()) | values)
            except (TypeError, ValueError) as error:
                faults = _faults_in(error)
        if faults:
            raise ValueError(f"The input does not fit {self.cls.__name__}. {' '.join(faults)}")


def as_update(value: Any) -> Values | None:
    """A dict or a state object as keys and values, or None if it is neither."""
    if isinstance(value, dict):
        return value
    names = field_names(value)
    if names is None:
        return None
    if is_model(type(value)):  # As on LangGraph, a None that nobody set is not a write.
        declared, given = type(value).model_fields, value.model_fields_set
        unset = {name for name in declared if name not in given and declared[name].default is None}
        names = [name for name in names if name not in unset]
    return {name: getattr(value, name) for name in names}


def _hints_of(cls: Any) -> dict[str, Any]:
    hints = get_type_hints(cls, include_extras=True) if isinstance(cls, type) else {}
    if hints and is_model(cls):
        hints = {key: hints[key] for key in cls.model_fields}
    elif dataclasses.is_dataclass(cls):
        hints = {field.name: hints[field.name] for field in dataclasses.fields(cls) if hints}
    elif hints and not issubclass(cls, dict):
        hints = {}
    if not hints:
        raise TypeError(
            "StateGraph needs the class of the state: a TypedDict, dataclass or pydantic model "
            f"with at least one key. It was given {cls!r}."
        )
    return {
        key: get_args(hint)[0] if get_origin(hint) in (Required, NotRequired) else hint
        for key, hint in hints.items()
    }


def _reducer_of(key: str, hint: Any) -> Reducer | None:
    reducer: Reducer | None = getattr(hint, "__metadata__", [None])[-1]
    if not callable(reducer):
        return None
    parameters = inspect.signature(reducer).parameters.values()
    if sum(each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters) != 2:
        raise ValueError(f"The reducer of {key!r} must take two values, the old and the new.")
    return reducer


def _faults_in(error: Exception) -> list[str]:
    if not hasattr(error, "errors"):
        return [f"{error}."]
    faults = []
    for fault in error.errors():
        where = ".".join(map(str, fault["loc"]))
        if fault["type"] == "missing":
            faults.append(f"{where} is missing.")
        elif where:
            faults.append(f"{where} is {fault['input']!r}: {fault['msg']}.")
        else:
            faults.append(f"{fault['msg']}.")
    return faults


def _blaming(error: Any, updates: list[tuple[str, Values]]) -> Exception:
    """pydantic's ValidationError with the writers in its title, the one part that we can word."""
    from pydantic_core import InitErrorDetails, PydanticCustomError, ValidationError

    keys = {fault["loc"][0] for fault in error.errors() if fault["loc"]}
    writers = [node for node, update in updates if keys & update.keys()] or list(dict(updates))
    cause = "as given" if writers == [START] else f"after {listed(writers)} wrote to it"
    details = [
        InitErrorDetails(
            type=PydanticCustomError(fault["type"], fault["msg"]),
            loc=fault["loc"],
            input=fault["input"],
        )
        for fault in error.errors()
    ]
    return ValidationError.from_exception_data(f"{error.title} {cause}", details)
