"""Read the checkpoints of one thread from a checkpointer."""

from collections import defaultdict
from operator import attrgetter
from typing import Any

from langgraph.checkpoint.base import CheckpointTuple

from kit.record.snapshot import is_same
from kit.record.stored import Prefix, StoredValues
from kit.runners.langgraph import savers
from kit.runners.langgraph.internals import SENDS
from kit.runners.langgraph.threads.checkpoint import Checkpoint, Writes, is_key
from kit.runners.langgraph.threads.queries import checkpoints_of
from kit.runners.langgraph.threads.sharing import SharedValues, decoding_messages_once
from kit.text.names import START


class SavedThread:
    """All the checkpoints of a thread: those of every branch, and those of its subgraphs."""

    def __init__(self, saver: Any, thread: str) -> None:
        self.id = thread
        self.shared = SharedValues()
        self.namespaces: dict[str, list[Checkpoint]] = {}  # In each, the oldest comes first.
        self._saver = savers.for_reading(decoding_messages_once(saver))
        self._transcripts: dict[str, list[Any]] = {}
        self._load()

    def _load(self) -> None:
        children: dict[tuple[str, str], list[Checkpoint]] = defaultdict(list)
        for saved in checkpoints_of(self._saver, self.id):
            namespace = saved.config["configurable"].get("checkpoint_ns", "")
            checkpoint = self._checkpoint(saved, children[namespace, saved.checkpoint["id"]])
            self.namespaces.setdefault(namespace, []).append(checkpoint)
            if saved.parent_config:
                parent = saved.parent_config["configurable"]["checkpoint_id"]
                children[namespace, parent].append(checkpoint)
        for checkpoints in self.namespaces.values():
            checkpoints.sort(key=attrgetter("id"))
            for checkpoint in checkpoints:
                for child in checkpoint.children:
                    child.parent = checkpoint
                for key, value in checkpoint.values.items():
                    if type(value).__name__ == "_TranscriptRef":
                        checkpoint.values[key] = self._transcript(checkpoint, value)

    def _checkpoint(self, saved: CheckpointTuple, children: list[Checkpoint]) -> Checkpoint:
        data, metadata = saved.checkpoint, saved.metadata
        versions = data["channel_versions"]
        values: StoredValues = {}
        signals: dict[str, Any] = {SENDS: data.get("pending_sends", [])}  # Before LangGraph 0.5.
        for channel, value in data["channel_values"].items():
            if not is_key(channel):
                signals[channel] = None if channel == START else value
                continue
            if type(value).__name__ == "_DeltaSnapshot":
                value = value.value
            values[channel] = self.shared.store(channel, value)
            for child in children[:1]:
                later = child.values.get(channel)
                is_same_version = child.versions.get(channel) == versions.get(channel)
                if is_same_version and _are_same(values[channel], later):
                    values[channel] = later

        writes: dict[str, Writes] = {}
        for task, channel, value in saved.pending_writes or ():
            stored = self.shared.store(channel, value) if is_key(channel) else value
            writes.setdefault(task, []).append((channel, stored))
        return Checkpoint(
            id=data["id"],
            config=dict(saved.config),
            namespace=saved.config["configurable"].get("checkpoint_ns", ""),
            source=metadata.get("source", ""),
            number=metadata.get("step", 0),
            time=data["ts"],
            values=values,
            signals=signals,
            versions=versions,
            seen=data["versions_seen"],
            writes=writes,
            outer=metadata.get("parents") or {},
            children=children,
        )

    def _transcript(self, checkpoint: Checkpoint, pointer: Any) -> Prefix:
        """A `TranscriptChannel` keeps its messages elsewhere, in a list that only grows."""
        messages = self._transcripts.setdefault(pointer.transcript_id, [])
        if len(messages) < pointer.head:
            transcript = self._saver.get_transcript(config=checkpoint.config, ref=pointer)
            messages += [entry.value for entry in transcript.entries[len(messages) :]]
        return Prefix(list, messages, pointer.head)


def _are_same(one: Any, other: Any) -> bool:
    if type(one) is Prefix and type(other) is Prefix:
        return one.length == other.length and is_same(one.parts, other.parts)
    return type(one) is type(other) and is_same(one, other)
