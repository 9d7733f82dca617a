"""Describe a state's class as plain data, for the wiring."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from kit.record.code import name_of
from kit.record.secret_signs import declared_secrets
from kit.record.snapshot import is_same
from kit.record.stored import Values
from kit.record.wiring import IgnoredReducer, Schema
from kit.rules.defaults import default_of
from kit.rules.hints import takes_two_values
from kit.rules.state import StateClass
from kit.text.values import format_value, without_addresses


def describe_state(state_class: StateClass) -> Schema:
    return Schema(
        name=state_class.cls.__name__,
        hints={key: type_as_text(hint) for key, hint in state_class.hints.items()},
        reducers={key: name_of(reducer) for key, reducer in state_class.reducers.items()},
        ignored_reducers=tuple(ignored_reducers(state_class.all_hints, state_class.reducers)),
        ignored_defaults=ignored_defaults(state_class, state_class.empty()),
        secret_keys=declared_secrets(state_class.cls),
    )


def type_as_text(hint: Any) -> str:
    """A type as a program writes it, such as `list[str]`, without its reducer."""
    if get_origin(hint) is Annotated:
        hint = get_args(hint)[0]
    text = hint.__name__ if isinstance(hint, type) else without_addresses(repr(hint))
    return re.sub(r"\b(\w+\.)+(?=[A-Z])", "", text)


def ignored_reducers(hints: Mapping[str, Any], used: Mapping[str, Any]) -> Iterator[IgnoredReducer]:
    """The reducers that have no effect, because only the last item of `Annotated` is used."""
    for key, hint in hints.items():
        if key not in used:
            for name in _reducers_on(hint):
                yield IgnoredReducer(key, name, "not_last")
            for name in _reducers_inside(hint):
                yield IgnoredReducer(key, name, "nested")


def ignored_defaults(state_class: StateClass, empty: Values) -> dict[str, str]:
    """The defaults that are never used, because a key with a reducer starts `empty`."""
    ignored = {}
    for key in filter(empty.__contains__, state_class.hints):
        with suppress(Exception):  # It has no default, or its factory needs the other values.
            written = vars(state_class.cls)  # A TypedDict keeps a default only as an attribute.
            default = default_of(state_class, key, {}) if state_class.is_object else written[key]
            if default and not is_same(default, empty[key]):
                ignored[key] = format_value(default, 60)
    return ignored


def _reducers_on(hint: Any) -> list[str]:
    extras = getattr(hint, "__metadata__", ())
    return [
        name_of(each) for each in extras if not isinstance(each, type) and takes_two_values(each)
    ]


def _reducers_inside(hint: Any) -> Iterator[str]:
    if get_origin(hint) is Annotated:
        yield from _reducers_inside(get_args(hint)[0])
    elif get_origin(hint) in (Union, UnionType, list):
        for part in get_args(hint):
            yield from _reducers_on(part)
            yield from _reducers_inside(part)
