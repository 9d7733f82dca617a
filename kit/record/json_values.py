"""Turn a user's value into JSON data and back. No class of the user's is ever made again.

What JSON has no form for becomes an object with one key, such as `{"$tuple": [1, 2]}`.
"""

import math
from enum import Enum
from typing import Any

from kit.record.as_text import AsText
from kit.record.file_format import MOST_DEPTH, DamagedError, expect
from kit.record.steps import Send
from kit.text.messages import ChatMessage, ChatToolCall, as_chat
from kit.text.values import format_value, without_addresses

_COLLECTIONS = {"$tuple": tuple, "$set": set, "$frozenset": frozenset}
_CHAT_FIELDS = {
    "role": str,
    "text": str,
    "type_name": str,
    "tool_call_id": str,
    "name": str,
    "id": str,
    "input_tokens": int,
    "output_tokens": int,
}


class LoadedMessage(dict[str, Any]):
    """A message that `add_messages` made. As before saving, its keys are also attributes."""

    def __getattr__(self, name: str) -> Any:
        if name in self or name == "tool_calls":
            return self.get(name, [])
        raise AttributeError(name)


def value_to_json(value: Any, around: tuple[int, ...] = ()) -> Any:
    """The JSON data for a value. `around` holds the ids of the values that it is inside."""
    kind = type(value)
    if value is None or kind in (str, bool) or (kind is int and value.bit_length() <= 10_000):
        return value
    if kind is float:
        return value if math.isfinite(value) else {"$float": str(value)}
    if id(value) in around or len(around) >= MOST_DEPTH:
        return _as_text(value)

    def inner(item: Any) -> Any:
        return value_to_json(item, (*around, id(value)))

    if kind is list:
        return [inner(item) for item in value]
    if kind in _COLLECTIONS.values():
        items = [inner(item) for item in value]
        return {f"${kind.__name__}": items if kind is tuple else sorted(items, key=repr)}
    if isinstance(value, dict):
        is_message = kind is not dict and as_chat(value)
        if not is_message and all(type(key) is str and key[:1] != "$" for key in value):
            return {key: inner(item) for key, item in value.items()}
        pairs = [[inner(key), inner(item)] for key, item in value.items()]
        return {"$message" if is_message else "$dict": pairs}
    if kind is Send:
        return {"$send": [inner(value.node), inner(value.arg)]}
    if chat := as_chat(value):
        known = {name: vars(chat)[name] for name in _CHAT_FIELDS if vars(chat)[name] is not None}
        calls = [[call.name, inner(call.args), call.id] for call in chat.tool_calls]
        return {"$chat": known | {"tool_calls": calls}}
    return _as_text(value)


def value_from_json(data: Any, depth: int = 0) -> Any:
    """The value that `value_to_json` wrote."""
    if depth > MOST_DEPTH:
        raise DamagedError(f"a value is nested more than {MOST_DEPTH} deep")
    if type(data) is list:
        return [value_from_json(item, depth + 1) for item in data]
    if type(data) is not dict:
        return data
    if not any(key[:1] == "$" for key in data):
        return {key: value_from_json(item, depth + 1) for key, item in data.items()}
    if len(data) > 1:
        raise DamagedError("a key that starts with $ has other keys beside it")
    [(tag, content)] = data.items()
    return _tagged_value(tag, content, depth + 1)


def _tagged_value(tag: str, content: Any, depth: int) -> Any:
    match tag, content:
        case "$float", "nan" | "inf" | "-inf":
            return float(content)
        case "$text", [str(type_name), str(text)]:
            return AsText(type_name, text)
        case "$send", [node, arg]:
            return Send(value_from_json(node, depth), value_from_json(arg, depth))
        case "$tuple" | "$set" | "$frozenset", list():
            return _COLLECTIONS[tag](value_from_json(item, depth) for item in content)
        case "$dict" | "$message", list():
            pairs = ([value_from_json(x, depth) for x in expect(pair, list)] for pair in content)
            return (dict if tag == "$dict" else LoadedMessage)(pairs)
        case "$chat", {
            "role": "user" | "assistant" | "system" | "tool",
            "tool_calls": list(calls),
        } if content.keys() - _CHAT_FIELDS.keys() == {"tool_calls"}:
            names = content.keys() & _CHAT_FIELDS.keys()
            known = {name: expect(content[name], _CHAT_FIELDS[name]) for name in names}
            return ChatMessage(**known, tool_calls=tuple(_tool_call(c, depth) for c in calls))
    raise DamagedError(f"{format_value(tag, 30)} is followed by {format_value(content, 30)}")


def _tool_call(data: Any, depth: int) -> ChatToolCall:
    match data:
        case [str(name), args, str() | None as id]:
            return ChatToolCall(name, value_from_json(args, depth), id)
    raise DamagedError("a tool call is not a name, arguments and an id")


def _as_text(value: Any) -> dict[str, list[str]]:
    if type(value) is AsText:
        return {"$text": [value.type_name, value.text]}
    kind = type(value).__name__
    try:
        text = format_value(value) if isinstance(value, Enum) else without_addresses(repr(value))
    except Exception:  # A run must be saved even if one value cannot be written out.
        text = f"<{kind}>"
    return {"$text": [kind, text]}
