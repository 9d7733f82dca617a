"""One checkpoint: the state between two steps, and what it says about the step that comes next."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from kit.record.steps import Send
from kit.record.stored import StoredValues
from kit.record.wiring import Barrier
from kit.runners.langgraph.internals import CALLER, GO_TO, INTERRUPT, JOIN, SENDS, SPECIAL
from kit.text.names import START

Writes = list[tuple[str, Any]]  # Each channel that was written to, with the stored value.


@dataclass(slots=True, eq=False, repr=False)
class Checkpoint:
    id: str
    config: dict[str, Any]
    namespace: str  # It is "" for the thread's own graph. Each run of a subgraph has another one.
    # "input" starts a turn, and "loop" follows a step. "update" is the result of `update_state`,
    # and "fork" is the copy with which time travel starts.
    source: str
    number: int
    time: str
    values: StoredValues  # The keys of the state.
    signals: dict[str, Any]  # The channels that start nodes: those of edges, barriers and Sends.
    versions: dict[str, Any]  # A channel's version changes when the channel is written to.
    seen: dict[str, dict[str, Any]]  # For each node, the versions that have already started it.
    writes: dict[str, Writes]  # What was written after it, by the id of the task.
    outer: dict[str, str]  # In a subgraph: the checkpoint of each graph around it, by namespace.
    parent: "Checkpoint | None" = None
    children: "list[Checkpoint]" = field(default_factory=list)

    @property
    def commands(self) -> Writes:
        """The writes of each `Command` that was given to the graph in place of an input."""
        return self.writes.get(CALLER, [])

    def due(self, *, with_commands: bool = True) -> tuple[list[str], list[Send]]:
        """The nodes that the next step runs, and its Sends."""
        nodes = {node for node, is_ready in self._started() if is_ready}
        sends = self.signals[SENDS]
        if with_commands and (commands := self.commands):
            nodes.update(name.removeprefix(GO_TO) for name, _ in commands if name.startswith(GO_TO))
            sends = [send for name, send in commands if name == SENDS] or sends
        return sorted(nodes), [Send(each.node, each.arg) for each in sends]

    def due_nodes(self, *, with_commands: bool = True) -> list[str]:
        """The node of each task in the next step."""
        nodes, sends = self.due(with_commands=with_commands)
        return nodes + [send.node for send in sends]

    def deferred(self) -> list[str]:
        """The deferred nodes that wait for the other nodes to finish."""
        return sorted({node for node, is_ready in self._started() if not is_ready})

    def arrivals(self) -> dict[Barrier, frozenset[str]]:
        """The barriers that some nodes have reached, with those nodes."""
        return {
            barrier_of(channel): frozenset(arrived)
            for channel, stored in self.signals.items()
            if channel.startswith(JOIN) and (arrived := _split(stored)[0])
        }

    def signals_since(self, earlier: "Checkpoint") -> Writes:
        """The writes to edges, barriers and Sends that must have been made in between."""
        sends = [(SENDS, send) for send in self.signals[SENDS]]
        return sends + [
            (channel, None)
            for channel, stored in self.signals.items()
            if channel.startswith((GO_TO, JOIN))
            and self.versions[channel] != earlier.versions.get(channel)
            # A deferred node's channel also gets a new version when its wait ends.
            and (_split(earlier.signals.get(channel))[1] or not _split(stored)[1])
        ]

    def has_input_since(self, earlier: "Checkpoint") -> bool:
        """Did a new turn start in between? With `durability="exit"`, its input is not saved."""
        return START not in earlier.signals and self.seen.get(START) != earlier.seen.get(START)

    def was_resumed_since(self, earlier: "Checkpoint") -> bool:
        """Did the graph stop at the earlier checkpoint, so that it had to be called again?"""
        return self.seen.get(INTERRUPT) != earlier.seen.get(INTERRUPT)

    def _started(self) -> Iterator[tuple[str, bool]]:
        """Each node that an edge or a barrier has started, and whether it may run at once."""
        for channel, stored in self.signals.items():
            if channel == START:
                yield START, True
            elif channel.startswith(GO_TO):
                yield channel.removeprefix(GO_TO), _split(stored)[1]
            elif channel.startswith(JOIN):
                (arrived, is_ready), (sources, target) = _split(stored), barrier_of(channel)
                if {*"+".join(arrived).split("+")} == sources:
                    yield target, is_ready


def is_key(channel: str) -> bool:
    """Does this channel hold a key of the state?"""
    return channel not in SPECIAL and not channel.startswith((GO_TO, JOIN))


def barrier_of(channel: str) -> Barrier:
    _, sources, target = channel.split(":")
    return Barrier(frozenset(sources.split("+")), target)


def _split(stored: Any) -> tuple[Any, bool]:
    """The channel of a deferred node holds a pair: its value, and whether the others finished."""
    is_pair = isinstance(stored, list | tuple) and len(stored) == 2 and type(stored[1]) is bool
    return (stored[0], stored[1]) if is_pair else (stored, True)
