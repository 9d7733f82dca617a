"""The state at a checkpoint, with the values that the checkpoint does not hold itself."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from langgraph.channels import BinaryOperatorAggregate
from langgraph.graph.message import add_messages

from kit.record.stored import StoredValues, peek
from kit.runners.langgraph.threads.checkpoint import Checkpoint, is_key
from kit.runners.langgraph.threads.sharing import SharedValues
from kit.text.messages import is_message, removed_id

_UNKNOWN = object()


class States:
    """Reads the states of one graph. Without the graph's channels, no reducer is known."""

    def __init__(self, channels: Mapping[str, Any], shared: SharedValues) -> None:
        self._channels, self._shared = channels, shared
        # A key with a reducer has a value, such as an empty list, before it is first written to.
        self._empty = {
            key: channel.typ() if _is_delta(channel) else copy(channel.get())
            for key, channel in channels.items()
            if _is_delta(channel) or channel.is_available()
        }
        self._replayed: dict[tuple[Checkpoint, str], Any] = {}

    def at(self, checkpoint: Checkpoint) -> StoredValues:
        values = self._empty | checkpoint.values
        for key in checkpoint.versions.keys() - checkpoint.values.keys():
            if is_key(key) and (value := self._replay(checkpoint, key)) is not _UNKNOWN:
                values[key] = value
        return values

    def after_commands(self, checkpoint: Checkpoint) -> StoredValues:
        """The state that the next step starts with: a `Command` may have brought an update."""
        values = self.at(checkpoint)
        for key, write in checkpoint.commands:
            if is_key(key):
                value = self._combine(key, values.get(key, _UNKNOWN), [write])
                values[key] = write if value is _UNKNOWN else value
        return values

    def _replay(self, checkpoint: Checkpoint, key: str) -> Any:
        """A `DeltaChannel` stores its value seldom. In between, the writes must be added up."""
        channel = self._channels.get(key)
        if channel and not (_is_delta(channel) or isinstance(channel, BinaryOperatorAggregate)):
            return _UNKNOWN
        unread, known = [], checkpoint
        while key not in known.values and (known, key) not in self._replayed and known.parent:
            unread.append(known)
            known = known.parent
        value = known.values.get(key, self._replayed.get((known, key), _UNKNOWN))
        for each in reversed(unread):
            writes = [new for task in known.writes.values() for name, new in task if name == key]
            value = self._combine(key, value, writes) if writes else value
            self._replayed[each, key], known = value, each
        return value

    def _combine(self, key: str, old: Any, writes: list[Any]) -> Any:
        """Give the writes to the key's reducer. Without the graph, only messages can be added."""
        new = [peek(write) for write in writes]
        value = self._empty.get(key, []) if old is _UNKNOWN else peek(old)
        if channel := self._channels.get(key):
            is_empty = old is _UNKNOWN and key not in self._empty
            channel = channel.copy() if is_empty else channel.from_checkpoint(copy(value))
            if _is_delta(channel):
                channel.replay_writes([("", key, write) for write in new])
            else:
                for write in new:
                    channel.update([write])
            return self._shared.store(key, channel.get())
        if not (isinstance(value, list) and all(map(_are_messages, new))):
            return _UNKNOWN
        for write in new:
            value = add_messages(value, write)
        return self._shared.store(key, value)


def _is_delta(channel: Any) -> bool:
    return hasattr(channel, "replay_writes")


def _are_messages(write: Any) -> bool:
    items = write if isinstance(write, list) else [write]
    return all(is_message(item) or removed_id(item) for item in items)
