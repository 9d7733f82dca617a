"""Values that a saved run could keep only as text."""

from dataclasses import dataclass
from typing import Any

from kit.text.messages import ChatMessage


@dataclass(frozen=True, repr=False)
class AsText:
    """Takes the place of a value that a saved run could keep only as text."""

    type_name: str
    text: str

    def __repr__(self) -> str:
        return self.text


def type_name(value: Any) -> str:
    """The name of a value's class, also if the value comes from a saved run."""
    return value.type_name if isinstance(value, AsText | ChatMessage) else type(value).__name__
