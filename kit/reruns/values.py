"""Make the values of a loaded run again, with the classes that the app's own schema names.

Nothing is imported, and a name in the file can only choose among those classes.
"""

from ast import literal_eval
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints
from uuid import UUID

from kit.record.as_text import AsText
from kit.record.snapshot import SCALARS, is_model, snapshot
from kit.text.errors import format_error
from kit.text.messages import ChatMessage
from kit.text.translation import tr

_STANDARD: dict[str, Callable[[Any], Any]] = {
    **{cls.__name__: cls.fromisoformat for cls in (date, datetime, time)},
    **{cls.__name__: cls for cls in (Decimal, UUID, deque)},
    **dict.fromkeys(["PosixPath", "WindowsPath"], Path),
    "timedelta": lambda seconds: timedelta(seconds=seconds),
}
OTHER = object()  # What a framework's function returns for a value that is not of its own kinds.


class UnknownClass(ValueError):
    """A loaded value cannot be made again."""


class Rebuilder:
    """`special` makes the framework's own values, such as messages. It can call `rebuild`."""

    def __init__(self, types: Iterable[Any], special: Callable[[Any, "Rebuilder"], Any]) -> None:
        self._special = special
        self._types = list(types)  # Most runs need no class, so these are read on demand.
        self._functions: set[Any] = set()
        self._classes: dict[str, Any] = {}

    def add_result_of(self, function: Any) -> None:
        """The annotation of a tool's result counts as a part of the schema."""
        with suppress(NameError, TypeError):
            if function not in self._functions:
                is_class = isinstance(function, type)  # As a tool, it returns an instance.
                self._types.append(function if is_class else get_type_hints(function).get("return"))
                self._functions.add(function)

    def rebuild(self, value: Any, *, is_strict: bool = True) -> Any:
        """A new copy of a value. Unless it is strict, an unknown class gives its plain data."""
        kind = type(value)
        if kind in SCALARS:
            return value
        if (own := self._special(value, self)) is not OTHER:
            return own
        if kind is dict:
            pairs = (self.rebuild(pair, is_strict=is_strict) for pair in value.items())
            return dict(pairs)
        if kind in (list, tuple, set, frozenset):
            return kind(self.rebuild(item, is_strict=is_strict) for item in value)
        if kind is not AsText:
            return snapshot(value)
        data = self.rebuild(value.data, is_strict=is_strict)
        try:
            return self._instance(value, data)
        except UnknownClass:
            if is_strict:
                raise
            return value.text if data is None else data

    def _instance(self, value: AsText, data: Any) -> Any:
        name = value.type_name
        if data is None and name != "bytes":
            raise UnknownClass(
                tr(
                    "The saved run holds a {name} only as text, so it cannot be made again. Use a "
                    "dataclass or a pydantic model for it, or rerun the run before it is saved.",
                    name=name,
                )
            )
        cls = self._class_named(name)
        if not (cls or name in _STANDARD or name == "bytes"):
            raise UnknownClass(
                tr(
                    "The saved run holds a {name}, and the app's schema names no such class. "
                    "Annotate the key of the state, or the result of the tool, with {name}.",
                    name=name,
                )
            )
        try:
            if name == "bytes":
                return bytes.__bytes__(literal_eval(value.text))
            return _STANDARD[name](data) if name in _STANDARD else _new(cls, data)
        except Exception as error:
            raise UnknownClass(
                tr(
                    "The saved run holds a {name} that does not fit the app's class of that name. "
                    "Record a new run with observe. {error}",
                    name=name,
                    error=format_error(error),
                )
            ) from None

    def _class_named(self, name: str) -> Any:
        if name not in self._classes:
            found = {cls.__name__: cls for cls in reversed(_classes_in(list(self._types)))}
            self._classes = found | self._classes
        return self._classes.get(name)


def has_loaded_values(value: Any, depth: int = 4) -> bool:
    """Does it hold a message or an object in the form that a loaded run has for one?"""
    if depth and type(value) in (dict, list, tuple):
        items = value.values() if type(value) is dict else value
        return any(has_loaded_values(item, depth - 1) for item in items)
    return type(value) in (AsText, ChatMessage)


def _classes_in(hints: list[Any]) -> list[type]:
    """The classes that these types name, at any depth, with the subclasses of their own."""
    found: dict[type, None] = {}
    for hint in hints:  # The list grows as it is read.
        cls = get_origin(hint) or hint
        hints += get_args(hint)
        if not isinstance(cls, type) or cls in found or cls.__module__ in ("builtins", "typing"):
            continue
        found[cls] = None
        if is_model(cls):
            declared = [each.annotation for each in cls.model_fields.values()]  # type: ignore[attr-defined]
            hints += [*declared, *cls.__subclasses__()] if declared else []
            continue
        with suppress(NameError, TypeError):
            hints += get_type_hints(cls).values()
        hints += cls.__subclasses__() if is_dataclass(cls) else []
    return list(found)


def _new(cls: Any, data: Any) -> Any:
    """The data has been through the class's validators once, and must not be converted again."""
    if is_model(cls):
        return cls.model_construct(**data)
    if is_dataclass(cls) and isinstance(cls, type):
        made = cls(
            **{key.name: data[key.name] for key in fields(cls) if key.init and key.name in data}
        )
        for name, item in data.items():
            object.__setattr__(made, name, item)
        return made
    return getattr(cls, "_make", cls)(data)
