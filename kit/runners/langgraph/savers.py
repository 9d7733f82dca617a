"""The checkpointers that the kit uses in place of the user's, or around it."""

import asyncio
from collections.abc import Iterator
from copy import copy
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.checkpoint.memory import InMemorySaver

from kit.record.snapshot import snapshot


class _Copies:
    """Keeps a value as a copy and not as bytes, so that a state may hold any object."""

    def dumps_typed(self, value: Any) -> tuple[str, Any]:
        return "copy", snapshot(value)

    def loads_typed(self, data: tuple[str, Any]) -> Any:
        return snapshot(data[1])


def private_saver(users_saver: Any) -> InMemorySaver:
    """An empty checkpointer in memory. It stores values in the way that the user's does."""
    return InMemorySaver(serde=users_saver.serde if users_saver else _Copies())


def copy_of_private(saver: InMemorySaver) -> InMemorySaver:
    """A checkpointer with the same threads, so that one run can be continued in several ways."""
    twin = copy(saver)
    twin.storage, twin.writes, twin.blobs = snapshot((saver.storage, saver.writes, saver.blobs))
    return twin


def noting_checkpoints(saver: Any, noted: list[dict[str, Any]]) -> Any:
    """The same checkpointer, but the config of each step's checkpoint is added to `noted`."""

    def note(config: dict[str, Any], metadata: dict[str, Any]) -> dict[str, Any]:
        if metadata.get("source") == "loop" and not config["configurable"].get("checkpoint_ns"):
            noted.append(config)
        return config

    async def aput(config: Any, checkpoint: Any, metadata: Any, versions: Any) -> Any:
        return note(await saver.aput(config, checkpoint, metadata, versions), metadata)

    def put(config: Any, checkpoint: Any, metadata: Any, versions: Any) -> Any:
        return note(saver.put(config, checkpoint, metadata, versions), metadata)

    twin = copy(saver)
    twin.put, twin.aput = put, aput
    return twin


def is_async_only(saver: Any) -> bool:
    """Such a checkpointer belongs to an event loop, and its plain methods would wait for that."""
    return hasattr(saver, "loop")


def for_any_loop(saver: Any) -> Any:
    """The same checkpointer, with a lock that does not belong to the user's event loop."""
    if isinstance(getattr(saver, "lock", None), asyncio.Lock):
        saver = copy(saver)
        saver.lock = asyncio.Lock()
    return saver


class LoadedCheckpoints(BaseCheckpointSaver[Any]):
    """Some checkpoints that were already read, newest first. Nothing can be written here."""

    def __init__(self, checkpoints: list[CheckpointTuple]) -> None:
        super().__init__()
        self._checkpoints = {each.checkpoint["id"]: each for each in checkpoints}

    def get_tuple(self, config: Any) -> CheckpointTuple | None:
        return self._checkpoints.get(config["configurable"].get("checkpoint_id"))

    def list(self, config: Any, **filters: Any) -> Iterator[CheckpointTuple]:
        return iter(self._checkpoints.values())
