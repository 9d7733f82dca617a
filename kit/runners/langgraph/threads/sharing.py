"""Hold each part of a thread once, although every checkpoint stores the whole state again."""

from copy import copy
from operator import is_
from typing import Any

from langchain_core.messages import BaseMessage

from kit.record.stored import Prefix, store

_LONG_LIST = 32
_PIECE = 2048  # A long text is held in pieces of this many characters.


class SharedValues:
    """Makes the stored form of each value of one thread. The values may come in any order."""

    def __init__(self) -> None:
        self._latest: dict[str, Prefix] = {}
        self._pieces: dict[str, str] = {}

    def store(self, key: str, value: Any) -> Any:
        """No other code holds the value, so a short one needs no copy."""
        kind = type(value)
        if kind is str and len(value) > _PIECE:
            cut = (value[at : at + _PIECE] for at in range(0, len(value), _PIECE))
            pieces = [self._pieces.setdefault(piece, piece) for piece in cut]
            return Prefix(str, pieces, len(pieces))
        if kind not in (list, dict, set) or len(value) < _LONG_LIST:
            return value
        latest = self._latest.get(key)
        if kind is list and latest is None:
            stored = Prefix(list, value.copy(), len(value))
        elif kind is list and latest and latest.kind is list and all(map(is_, value, latest.parts)):
            latest.parts += value[len(latest.parts) :]
            stored = Prefix(list, latest.parts, len(value))
        else:
            stored = store(value, latest)
        self._latest[key] = stored
        return stored


def decoding_messages_once(saver: Any) -> Any:
    """The same checkpointer, but it gives the same object for a message that it has read before.

    Most of the time that a checkpointer takes to read a chat goes into making the messages again.
    """
    decode = getattr(saver.serde, "_unpack_ext_hook", None)
    if decode is None:
        return saver
    messages: dict[bytes, Any] = {}

    def decode_once(code: int, data: bytes) -> Any:
        value = messages.get(data)
        if value is None:
            value = decode(code, data)
            if isinstance(value, BaseMessage):
                messages[data] = value
        return value

    twin = copy(saver)
    twin.serde = copy(saver.serde)
    twin.serde._unpack_ext_hook = decode_once
    return twin
