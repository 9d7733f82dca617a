"""Turn a user's values into JSON data, without their secrets.

What JSON has no form for becomes an object with one key, such as `{"$tuple": [1, 2]}`. A large
value goes into the table of parts once, however many states and calls hold it.
"""

import json
import math
from collections import deque
from dataclasses import fields
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Any
from uuid import UUID

from kit.record.as_text import AsText, text_of
from kit.record.calls import ToolCommand
from kit.record.file.format import MOST_DEPTH
from kit.record.secret_signs import hidden_fields
from kit.record.secrets import MASK, Secrets, hide
from kit.record.snapshot import field_names
from kit.record.steps import Send
from kit.record.stored import Prefix, peek
from kit.text.messages import ChatMessage, as_chat, removed_id

_LARGE_FROM = 120  # Characters of JSON. A reference to a part takes about 13.
_EMPTY_MESSAGE = ChatMessage("user", "")


class ValueWriter:
    """Writes the values of one file, and fills its tables `parts` and `series`."""

    def __init__(self, secrets: Secrets) -> None:
        self.parts: list[Any] = []
        self.series: list[list[int]] = []
        self._secrets = secrets
        self._part_numbers: dict[str, int] = {}
        self._series_numbers: dict[int, int | None] = {}
        self._written: dict[tuple[int, int], tuple[Any, Any]] = {}

    def write(self, value: Any, key: object = None) -> Any:
        """The data for a field of the record. In a state, it stands under `key`."""
        if key in self._secrets.keys:
            value = hide(value)
        return self._prefix(value) if type(value) is Prefix else self._data(value, ())

    def _prefix(self, prefix: Prefix) -> Any:
        if id(prefix.parts) not in self._series_numbers:
            self._series_numbers[id(prefix.parts)] = self._new_series(prefix.longest)
        if (number := self._series_numbers[id(prefix.parts)]) is None:
            return self._data(peek(prefix), ())
        # The parts after `length` may belong to a later run, such as a fork of this one.
        for part in prefix.parts[len(self.series[number]) : prefix.length]:
            data = self._data(part, ())
            is_part = type(data) is dict and "$part" in data
            self.series[number].append(data["$part"] if is_part else self._part(data))
        return {"$prefix": [prefix.kind.__name__, number, prefix.length]}

    def _new_series(self, longest: Prefix) -> int | None:
        """None if the parts cannot be masked one by one. Each version is then written whole."""
        mask = self._secrets.mask
        if longest.kind is str and mask(peek(longest)) != "".join(map(mask, longest.parts)):
            return None
        if longest.kind is dict and not self._secrets.keys.isdisjoint(peek(longest)):
            return None
        self.series.append([])
        return len(self.series) - 1

    def _data(self, value: Any, around: tuple[int, ...]) -> Any:
        """`around` holds the ids of the values that this one is inside."""
        kind = type(value)
        if value is None or kind is bool or (kind is int and value.bit_length() <= 10_000):
            return value
        if kind is float:
            return value if math.isfinite(value) else {"$float": str(value)}
        place = (id(value), len(around))
        if place not in self._written:  # The value is kept too, so that its id is not used again.
            data = self._secrets.mask(value) if kind is str else self._compound(value, around)
            is_large = len(json.dumps(data, ensure_ascii=False)) >= _LARGE_FROM
            self._written[place] = (value, {"$part": self._part(data)} if is_large else data)
        return self._written[place][1]

    def _part(self, data: Any) -> int:
        number = self._part_numbers.setdefault(json.dumps(data), len(self.parts))
        if number == len(self.parts):
            self.parts.append(data)
        return number

    def _compound(self, value: Any, around: tuple[int, ...]) -> Any:
        def inner(item: Any, key: object = None) -> Any:
            return self._data(hide(item) if key in self._secrets.keys else item, inside)

        kind, inside = type(value), (*around, id(value))
        if id(value) in around or len(around) >= MOST_DEPTH:
            return {"$text": [kind.__name__, self._secrets.mask(text_of(value))]}
        if kind is list:
            return [inner(item) for item in value]
        if kind in (tuple, set, frozenset):
            items = [inner(item) for item in value]
            return {f"${kind.__name__}": items if kind is tuple else sorted(items, key=repr)}
        if isinstance(value, dict):
            is_message = as_chat(value) is not None
            pairs = [[inner(k), inner(v, None if is_message else k)] for k, v in value.items()]
            if is_message and kind is not dict:
                return {"$message": pairs}
            is_plain = all(type(key) is str and key[:1] != "$" for key, _ in pairs)
            return dict(pairs) if is_plain else {"$dict": pairs}
        if kind is Send:
            return {"$send": [inner(value.node), inner(value.arg)]}
        if kind is ToolCommand:
            return {"$command": [inner(value.update), inner(value.goto), value.to_parent]}
        if chat := as_chat(value):
            return {"$chat": {name: inner(item) for name, item in _chat_fields(chat).items()}}
        if removed := removed_id(value):
            return {"type": "remove", "id": inner(removed), "content": ""}
        kept = value if kind is AsText else AsText(kind.__name__, text_of(value), _plain(value))
        return {"$text": [kept.type_name, inner(kept.text), inner(kept.data)]}


def _chat_fields(chat: ChatMessage) -> dict[str, Any]:
    """The fields that a message has filled, with each tool call as a list."""
    found = {each.name: getattr(chat, each.name) for each in fields(chat)}
    filled = {name: item for name, item in found.items() if item != getattr(_EMPTY_MESSAGE, name)}
    for name in filled.keys() & {"tool_calls", "invalid_tool_calls"}:
        filled[name] = [list(call) for call in filled[name]]
    return {"role": chat.role, "text": chat.text} | filled


def _plain(value: Any) -> Any:
    """The data from which a schema can make this value again, or None."""
    if hasattr(type(value), "get_secret_value"):
        return MASK
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, Decimal | UUID | PurePath):
        return str(value)
    if isinstance(value, list | tuple | set | frozenset | deque):
        return list(value)
    if (names := field_names(value)) is None:
        return None
    found = {name: getattr(value, name) for name in names}
    found |= getattr(value, "__pydantic_extra__", None) or {}
    return found | {name: hide(found[name]) for name in found.keys() & hidden_fields(type(value))}
