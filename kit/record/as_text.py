"""Values that a saved run could keep only as text."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from kit.text.messages import ChatMessage
from kit.text.values import format_value, without_addresses


@dataclass(frozen=True, repr=False)
class AsText:
    """Takes the place of a value whose class a saved run does not make again."""

    type_name: str
    text: str
    # What an app's own schema needs to make the value again: an object's fields as a dict, or the
    # plain form of a date, an enum's member and the like. It is None if there is no such form.
    data: Any = field(default=None, compare=False)

    def __repr__(self) -> str:
        return self.text


def type_name(value: Any) -> str:
    """The name of a value's class, also if the value comes from a saved run."""
    return value.type_name if isinstance(value, AsText | ChatMessage) else type(value).__name__


def text_of(value: Any) -> str:
    """A value as Python prints it, whole."""
    try:
        return format_value(value) if isinstance(value, Enum) else without_addresses(repr(value))
    except Exception:  # A run must be saved even if one value cannot be written out.
        return f"<{type(value).__name__}>"
