"""The state of a graph: its keys, how writes are merged into it, and how a node sees it."""

import dataclasses
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from kit.record.snapshot import field_names, is_model, snapshot
from kit.record.steps import Send
from kit.record.stored import Values
from kit.rules.errors import naming_the_writers, write_conflict
from kit.rules.hints import Reducer, empty_value, hints_of, is_command_class
from kit.rules.mutation import call_reducer
from kit.text.translation import tr

Updates = list[tuple[str, Values]]  # Each node of a step, with what it wrote.


class StateClass:
    """The user's TypedDict, dataclass or pydantic model. The values themselves are a plain dict.

    `others` are the classes that the parameters of nodes and routers are annotated with. As on
    LangGraph, a key that only those classes declare is private: nodes can write it, but it is not
    a part of the input or of the result.
    """

    def __init__(
        self,
        cls: Any,
        others: Iterable["StateClass"] = (),
        *,
        find_reducer: Callable[[str, Any], Reducer | None],
    ) -> None:
        self.cls = cls
        self.hints = hints_of(cls)  # The type of each key.
        if not self.hints:
            raise TypeError(
                tr(
                    "StateGraph needs the class of the state: a TypedDict, dataclass or pydantic "
                    "model with at least one key. It was given {given!r}.",
                    given=cls,
                )
            )
        self.is_model = is_model(cls)
        self.is_object = self.is_model or dataclasses.is_dataclass(cls)
        self.all_hints = self.hints.copy()  # With the private keys.
        for other in others:
            for key, hint in other.hints.items():
                self.all_hints.setdefault(key, hint)
        self.reducers: dict[str, Reducer] = {
            key: found for key, hint in self.all_hints.items() if (found := find_reducer(key, hint))
        }

    def empty(self) -> Values:
        """The state before the input: each key with a reducer holds its type's empty value."""
        values = {}
        for key in self.reducers:
            with suppress(Exception):  # A type with no empty value starts at its first write.
                values[key] = empty_value(self.all_hints[key])
        return values

    def merge(self, values: Values, updates: Updates, edits: Values | None = None) -> Values:
        """The state after the updates of one step, and after the edits of a fork."""
        if len(updates) == 1 and not edits:  # No write can conflict with another.
            node, update = updates[0]
            return self.with_update(values, node, update)
        merged = values
        writers: dict[str, str] = {}
        for node, update in updates:
            for key in update:
                if key not in self.reducers:
                    if key in writers:
                        raise write_conflict(key, update[key], writers[key], node)
                    writers[key] = node
            merged = self.with_update(merged, node, update)
        return merged | snapshot(edits or {})

    def with_update(self, values: Values, node: str, update: Values) -> Values:
        """The state after one node's update."""
        merged = values | update
        if reducers := self.reducers:
            for key in update:
                if key in reducers and key in values:
                    merged[key] = call_reducer(reducers[key], key, values[key], update[key], node)
        return merged

    def select(self, values: Values, *, private: bool = False) -> Values:
        """The values that belong to this class, in the order in which it declares them."""
        keys = self.all_hints if private else self.hints
        return {key: values[key] for key in keys if key in values}

    def view(self, values: Values, extra: Values | None = None) -> Any:
        """The state as a node receives it: a new dict, or a new instance of the class.

        A dict also gets those keys of `extra` that the class does not declare.
        """
        selected = {**extra} if extra and not self.is_object else {}
        for key in self.hints:
            if key in values:
                selected[key] = values[key]
        return self.cls(**selected) if self.is_object else selected

    def validate(self, values: Values, updates: Updates) -> Any:
        """Have a pydantic model check the state, and return the instance that it makes."""
        try:
            return self.view(values)
        except ValueError as error:
            raise naming_the_writers(error, updates) from None


def as_update(value: Any) -> Values | None:
    """A dict or a state object as keys and values, or None if it is neither."""
    if isinstance(value, dict):
        return value
    names = field_names(value)
    if names is None or isinstance(value, Send) or is_command_class(type(value)):
        return None
    if is_model(type(value)):  # As on LangGraph, a None that nobody set is not a write.
        declared, given = type(value).model_fields, value.model_fields_set
        unset = {name for name in declared if name not in given and declared[name].default is None}
        names = [name for name in names if name not in unset]
    return {name: getattr(value, name) for name in names}
