"""The part of ormsgpack that LangGraph's checkpoints use. It writes the same bytes."""

from collections.abc import Callable
from datetime import date, time
from enum import Enum
from typing import Any
from uuid import UUID

import msgpack

from kit.text.translation import tr

Ext = msgpack.ExtType

MsgpackEncodeError = TypeError
MsgpackDecodeError = ValueError

OPT_NON_STR_KEYS = 1
OPT_PASSTHROUGH_DATACLASS = 2
OPT_PASSTHROUGH_DATETIME = 4
OPT_PASSTHROUGH_ENUM = 8
OPT_PASSTHROUGH_UUID = 16
OPT_REPLACE_SURROGATES = 32

_ALL_OPTIONS = 63
_MOST_LEVELS = 255
_AS_THEY_ARE = (type(None), bool, float, bytes, bytearray, memoryview, Ext)


def packb(value: Any, /, default: Callable[[Any], Any], option: int) -> bytes:
    if option != _ALL_OPTIONS:
        raise NotImplementedError(
            tr("In a browser, ormsgpack takes only the options of LangGraph.")
        )
    packer = msgpack.Packer(unicode_errors="replace")

    def pack(value: Any, level: int) -> bytes:
        if level > _MOST_LEVELS:
            raise MsgpackEncodeError("Recursion limit reached")
        if not isinstance(value, Enum):
            if isinstance(value, int) and not -(2**63) <= value < 2**64:
                raise MsgpackEncodeError("Integer exceeds 64-bit range")
            if type(value) in _AS_THEY_ARE or isinstance(value, str | int):
                return bytes(packer.pack(value))
            if isinstance(value, list) or type(value) is tuple:
                items = [pack(item, level + 1) for item in value]
                return b"".join([packer.pack_array_header(len(items)), *items])
            if isinstance(value, dict):
                items = [pack(_key(k), level) + pack(v, level + 1) for k, v in value.items()]
                return b"".join([packer.pack_map_header(len(items)), *items])
        try:
            replacement = default(value)
        except Exception:
            name = type(value).__name__
            raise MsgpackEncodeError(f"Type is not msgpack serializable: {name}") from None
        return pack(replacement, level + 1)

    return pack(value, 0)


def _key(key: Any) -> Any:
    """A key never goes to `default`."""
    if isinstance(key, Enum):
        return _key(key.value)
    if isinstance(key, date | time):
        return key.isoformat()
    if isinstance(key, UUID):
        return str(key)
    if type(key) is tuple:
        return tuple(map(_key, key))
    if isinstance(key, str | int) or type(key) in (type(None), float, bytes, memoryview):
        return key
    raise MsgpackEncodeError("Dict key must a type serializable with OPT_NON_STR_KEYS")


def unpackb(data: bytes, /, *, ext_hook: Callable[[int, bytes], Any] = Ext, option: int = 0) -> Any:
    return msgpack.unpackb(
        data,
        ext_hook=ext_hook,
        strict_map_key=not option & OPT_NON_STR_KEYS,
        object_pairs_hook=lambda pairs: {_hashable(key): value for key, value in pairs},
    )


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list) else key
