"""A private copy of a thread. Runs can read the user's thread through it, and never change it."""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterator, Sequence
from copy import copy
from itertools import groupby
from typing import Any
from uuid import uuid4

from langgraph.checkpoint.base import WRITES_IDX_MAP, CheckpointTuple
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde import types

from kit.record.snapshot import snapshot
from kit.runners.langgraph.savers import for_reading


class ThreadCopy(InMemorySaver):
    """A checkpointer in memory that starts with the checkpoints of `original`, if there is one.

    It fetches each of those when it is first needed, so a copy of a long thread costs little.
    """

    def __init__(self, serde: Any = None, original: Any = None) -> None:
        super().__init__(serde=serde or _Copies())
        self.original = original
        self._fetching = threading.Lock()

    def branched(self) -> "ThreadCopy":
        """A copy of this copy, so that one run can be continued in several ways."""
        twin = copy(self)
        twin.__dict__ = _with_new_dicts(vars(self))
        return twin

    def forget_step_after(self, config: Any) -> None:
        """For a fork. LangGraph 1.2 would add the old step's writes to a DeltaChannel again."""
        self.get_tuple(config)
        place = config["configurable"]
        self.writes.pop((place["thread_id"], place["checkpoint_ns"], place["checkpoint_id"]), None)

    def get_tuple(self, config: Any) -> CheckpointTuple | None:
        if self.original:
            with self._fetching:
                if not self._held_in(config):  # LangGraph compares a checkpoint with the newest.
                    self._keep(self._reader().get_tuple(_at(config, None)))
                wanted = config["configurable"].get("checkpoint_id")
                if wanted and wanted not in self._held_in(config):
                    self._keep(self._reader().get_tuple(config))
        return super().get_tuple(config)

    def list(self, config: Any, **filters: Any) -> Iterator[CheckpointTuple]:
        if self.original:
            with self._fetching:
                for each in [*self._reader().list(config, **filters)]:
                    self._keep(each)
        return super().list(config, **filters)

    def get_delta_channel_history(self, *, config: Any, channels: Sequence[str]) -> Any:
        """The writes that make up a DeltaChannel. The earlier ones may be only in the original."""
        history: Any = super().get_delta_channel_history(config=config, channels=channels)
        held = self._held_in(config)
        oldest = config["configurable"].get("checkpoint_id") or max(held, default=None)
        while oldest in held and (parent := held[oldest][-1]) in held:
            oldest = parent
        unfinished = [name for name in channels if "seed" not in history[name]]
        if self.original and unfinished and oldest in held and held[oldest][-1]:
            read = self._reader().get_delta_channel_history
            for name, earlier in read(config=_at(config, oldest), channels=unfinished).items():
                history[name] = earlier | {"writes": earlier["writes"] + history[name]["writes"]}
        return history

    def get_next_version(self, current: Any, channel: None) -> Any:
        if self.original:  # The new versions must compare with those that it made.
            return self.original.get_next_version(current, channel)
        return super().get_next_version(current, channel)

    # Fetching blocks, and the original may need the event loop that calls these.
    async def aget_tuple(self, config: Any) -> CheckpointTuple | None:
        return await asyncio.to_thread(self.get_tuple, config)

    async def alist(self, config: Any, **filters: Any) -> AsyncIterator[CheckpointTuple]:
        for each in await asyncio.to_thread(self.list, config, **filters):
            yield each

    async def aget_delta_channel_history(self, **arguments: Any) -> Any:
        return await asyncio.to_thread(self.get_delta_channel_history, **arguments)

    def _reader(self) -> Any:
        return for_reading(self.original)

    def _held_in(self, config: Any) -> dict[Any, Any]:
        """The checkpoints of one graph or subgraph, by their ids. Each ends with its parent's."""
        place = config["configurable"]
        return self.storage[place["thread_id"]][place.get("checkpoint_ns", "")]

    def _keep(self, saved: CheckpointTuple | None) -> None:
        if saved is None or saved.checkpoint["id"] in self._held_in(saved.config):
            return
        checkpoint = saved.checkpoint.copy()
        checkpoint["channel_values"] = {
            key: self._whole(value, saved.config)
            for key, value in checkpoint["channel_values"].items()
        }
        parent = saved.parent_config or _at(saved.config, None)
        self.put(parent, checkpoint, saved.metadata, checkpoint["channel_versions"])

        # A special write, such as an error, has a fixed number. The others are numbered in order.
        ordinary = [each for each in saved.pending_writes or () if each[1] not in WRITES_IDX_MAP]
        for order, (task, writes) in enumerate(groupby(ordinary, key=lambda each: each[0])):
            self.put_writes(saved.config, [each[1:] for each in writes], task, f"{order:09}")
        for task, channel, value in saved.pending_writes or ():
            if channel in WRITES_IDX_MAP:
                self.put_writes(saved.config, [(channel, value)], task)

    def _whole(self, value: Any, config: Any) -> Any:
        """For a TranscriptChannel, a checkpoint holds only a pointer to the messages."""
        if type(value).__name__ != "_TranscriptRef":
            return value
        entries = self._reader().get_transcript(config=config, ref=value).entries
        return types._TranscriptWrite(str(uuid4()), 0, value.head, entries)


class _Copies:
    """Keeps a value as a copy and not as bytes, so that a state may hold any object."""

    def dumps_typed(self, value: Any) -> tuple[str, Any]:
        return "copy", snapshot(value)

    def loads_typed(self, data: tuple[str, Any]) -> Any:
        return snapshot(data[1])


def _at(config: Any, checkpoint: str | None) -> Any:
    """The config of another checkpoint of the same graph. None stands for the newest."""
    place = {"checkpoint_ns": "", **config["configurable"], "checkpoint_id": checkpoint}
    return {"configurable": place}


def _with_new_dicts(tables: dict[Any, Any]) -> dict[Any, Any]:
    """The stored values themselves never change, so two checkpointers can share them."""
    twin = copy(tables)
    for key, value in tables.items():
        if isinstance(value, dict):
            twin[key] = _with_new_dicts(value)
    return twin
