"""Read the conversations in a stored state. A long one is read only as far as it is needed."""

from collections.abc import Iterator
from typing import Any

from kit.record.snapshot import is_same
from kit.record.stored import Prefix
from kit.text.messages import ChatMessage, ChatToolCall, as_chat, is_message
from kit.text.values import format_value, one_line


def length_of(stored: Any) -> int:
    """The length of a stored list. For any other value it is 0."""
    if type(stored) is Prefix:
        return stored.length if stored.kind is list else 0
    return len(stored) if isinstance(stored, list) else 0


def items_in(stored: Any, start: int = 0, stop: int | None = None) -> list[Any]:
    """A slice of a stored list. Any other value has no items."""
    if not (length := length_of(stored)):
        return []
    items: list[Any] = stored.parts if type(stored) is Prefix else stored
    return items[slice(*slice(start, stop).indices(length))]


def messages_in(stored: Any, start: int = 0, stop: int | None = None) -> list[ChatMessage]:
    return list(filter(None, map(_as_message, items_in(stored, start, stop))))


def newest_first(stored: Any) -> Iterator[ChatMessage]:
    for at in reversed(range(length_of(stored))):
        yield from messages_in(stored, at, at + 1)


def is_conversation(stored: Any) -> bool:
    return any(map(is_message, items_in(stored, stop=1)))


def written_items(written: Any) -> list[Any]:
    """A reducer may take one item in place of a list."""
    return items_in(written) if length_of(written) or isinstance(written, list) else [written]


def new_items(written: Any, old: Any) -> list[Any]:
    """What a write adds to a list. It may be one item, the new items, or the whole new list."""
    is_long_enough = length_of(written) >= length_of(old) > 0
    if is_long_enough and is_same(items_in(written, stop=1), items_in(old, stop=1)):
        return items_in(written, length_of(old))
    return written_items(written)


def _as_message(value: Any) -> ChatMessage | None:
    """Like `as_chat`, but also for a pair such as `("user", "Hello")`."""
    if isinstance(value, tuple | list) and is_message(value):
        return as_chat({"role": value[0], "content": value[1]})
    return as_chat(value)


def format_call(name: str, arguments: Any) -> str:
    """Write a call as code, such as `shelf(title='Emma')`."""
    if isinstance(arguments, dict):
        text = ", ".join(f"{key}={format_value(value, 40)}" for key, value in arguments.items())
    else:
        text = format_value(arguments, 80)
    return f"{one_line(name, 80)}({one_line(text, 100)})"


def format_request(call: ChatToolCall) -> str:
    return format_call(call.name, call.args)


def quote(message: ChatMessage) -> str:
    return repr(one_line(message.text, 60))
