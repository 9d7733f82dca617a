"""The shape of a graph's state: its keys, its reducers, and the form in which nodes see it."""

import dataclasses
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from kit.engine.commands import Command, Send
from kit.engine.errors import InvalidUpdateError
from kit.engine.hints import Reducer, empty_value, example_reducer, hints_of, reducer_of
from kit.engine.snapshot import field_names, is_model, snapshot
from kit.engine.validation import blaming, faults_in
from kit.text.names import START, suggest

Values = dict[str, Any]


class Schema:
    """A TypedDict, dataclass or pydantic model, as the engine uses it.

    `others` are the classes that nodes and routers are annotated with. As on LangGraph, a key
    that only they declare is private: nodes can write it, but it is in no input and no result.
    """

    def __init__(self, cls: Any, others: Iterable["Schema"] = ()) -> None:
        self.cls = cls
        self.hints = hints_of(cls)
        if not self.hints:
            raise TypeError(
                "StateGraph needs the class of the state: a TypedDict, dataclass or pydantic model "
                f"with at least one key. It was given {cls!r}."
            )
        self.is_model = is_model(cls)
        self.is_object = self.is_model or dataclasses.is_dataclass(cls)
        self.keys = self.hints.copy()  # With the private ones.
        for other in others:
            for key, hint in other.hints.items():
                self.keys.setdefault(key, hint)
        self.reducers: dict[str, Reducer] = {
            key: reducer for key, hint in self.keys.items() if (reducer := reducer_of(key, hint))
        }

    def empty(self) -> Values:
        """The state before the input: each key with a reducer holds its type's empty value."""
        values = {}
        for key in self.reducers:
            with suppress(Exception):  # A type with no empty value starts at its first write.
                values[key] = empty_value(self.keys[key])
        return values

    def merge(
        self, values: Values, updates: list[tuple[str, Values]], edits: Values | None = None
    ) -> Values:
        """The state after the (node, update) pairs of one step, and then a fork's edits."""
        merged = values.copy()
        writers: dict[str, str] = {}
        for node, update in updates:
            for key, value in update.items():
                if key in self.reducers:
                    value = self._reduce(node, key, merged[key], value) if key in merged else value
                elif key in writers:
                    raise _conflict(key, value, writers[key], node)
                merged[key] = value
                writers[key] = node
        return merged | snapshot(edits) if edits else merged

    def _reduce(self, node: str, key: str, old: Any, new: Any) -> Any:
        try:
            return self.reducers[key](old, new)
        except Exception as error:
            giver = "the input" if node == START else repr(node)
            error.add_note(f"The reducer of {key!r} could not take {new!r} from {giver}.")
            raise

    def select(self, values: Values, *, private: bool = False) -> Values:
        """The values that belong to this state, in the order in which it declares them."""
        selected = {}
        for key in self.keys if private else self.hints:
            if key in values:
                selected[key] = values[key]
        return selected

    def view(self, values: Values) -> Any:
        """The state as a node receives it."""
        selected = self.select(values)
        return self.cls(**selected) if self.is_object else selected

    def validate(self, values: Values, updates: list[tuple[str, Values]]) -> None:
        """Have a pydantic model check the state. The error names who wrote the bad value."""
        if self.is_model:
            try:
                self.view(values)
            except ValueError as error:
                raise blaming(error, updates) from None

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
                if onto is None:
                    self.view(self.merge(self.empty(), [(START, snapshot(values))]))
                else:
                    self.view(onto | values)
            except Exception as error:
                faults = faults_in(error)
        if faults:
            raise ValueError(f"The input does not fit {self.cls.__name__}. {' '.join(faults)}")


def as_update(value: Any) -> Values | None:
    """A dict or a state object as keys and values, or None if it is neither."""
    if isinstance(value, dict):
        return value
    names = field_names(value)
    if names is None or isinstance(value, (Command, Send)):
        return None
    if is_model(type(value)):  # As on LangGraph, a None that nobody set is not a write.
        declared, given = type(value).model_fields, value.model_fields_set
        unset = {name for name in declared if name not in given and declared[name].default is None}
        names = [name for name in names if name not in unset]
    return {name: getattr(value, name) for name in names}


def _conflict(key: str, value: Any, first: str, second: str) -> InvalidUpdateError:
    reducer = f"give {key!r} a reducer: {example_reducer(value)}."
    if first == second:
        return InvalidUpdateError(
            f"Two workers of {first!r} wrote {key!r} in one step. To collect them all, {reducer}"
        )
    return InvalidUpdateError(
        f"{first!r} and {second!r} both wrote {key!r} in one step. "
        f"Give each its own key, or {reducer}"
    )
