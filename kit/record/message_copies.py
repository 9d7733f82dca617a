"""The record's copies of the messages that models were sent. Each message is copied once."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from kit.record.snapshot import is_same, snapshot
from kit.text.messages import ChatMessage, chat_from


class MessageCopies:
    """An agent sends its whole conversation in every call, and the calls share these copies."""

    def __init__(self) -> None:
        # For each key, the fields that a message had when it was copied, and that copy.
        self._known: dict[Hashable, tuple[dict[str, Any], ChatMessage]] = {}

    def copy_of(self, message: Any) -> ChatMessage:
        """The copy of a message as it is now. One that was changed in place gets a new copy."""
        fields = message if isinstance(message, dict) else vars(message)
        key = fields.get("id") or _key_without_id(fields)
        known = self._known.get(key)
        if known is None or not is_same(known[0], fields):
            fields = snapshot(fields)
            known = self._known[key] = fields, _read(fields, type(message))
        return known[1]


def _key_without_id(fields: dict[str, Any]) -> Hashable:
    """What tells a message from others if it has no id, such as a prompt that a node makes anew."""
    names = ("role", "type", "content", "tool_calls", "tool_call_id")
    return tuple(str(fields.get(name)) for name in names)


def _read(fields: dict[str, Any], cls: type) -> ChatMessage:
    """A message with a role of its own, such as "critic", counts as the user's."""
    if chat := chat_from(fields, cls):
        return chat
    chat = chat_from(fields | {"role": "user"}, cls)
    assert chat is not None
    return replace(chat, extras=chat.extras | {"role": fields.get("role") or fields.get("type")})
