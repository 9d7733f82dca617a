"""One visit of a run to a node, while it is still being recorded."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from threading import Lock
from time import perf_counter
from typing import Any, Literal

from kit.record.calls import Call
from kit.record.failure import Failure
from kit.record.message_copies import MessageCopies
from kit.record.notes import NO_CHOICE, Evaluated, Note, SkipCause, Skipped
from kit.record.run import Run
from kit.record.steps import Decision, Interrupt, Task
from kit.record.stored import Values
from kit.record.wiring import Edge, Node
from kit.rules.call_log import CallLog, OpenCall

# Why a run did not go on along a declared edge.
Detour = SkipCause | Literal["no_choice", "accepted"]


@dataclass
class Shared:
    """What all the visits of a run have in common, also those in its inner workflows."""

    writes_back: bool = False  # May a workflow use its own database?
    zero: float = field(default_factory=perf_counter)
    secrets: set[str] = field(default_factory=set)
    messages: MessageCopies = field(default_factory=MessageCopies)
    # By its id, each StepOutput with the node that made it. Some do not hold their step's name.
    makers: dict[int, tuple[Any, str]] = field(default_factory=dict)
    lock: Lock = field(default_factory=Lock)  # The branches of a Parallel run on threads.

    def now(self) -> float:
        return perf_counter() - self.zero


@dataclass(eq=False)
class Visit:
    """It becomes a `Task`. It implements `NoteTaker`, so that calls can be added to it."""

    node: Node
    step: int
    sources: tuple[int, ...]  # The places in the log of the visits that led to this one.
    shared: Shared
    began: float
    ended: float
    call_log: CallLog
    place: int = 0
    writes: Values = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    way: Hashable = None  # The key of its router's path, where the next node does not tell it.
    left_by: Detour | None = None
    inner: Run | None = None
    failure: Failure | None = None
    pause: Interrupt | None = None
    resumed_with: tuple[Any, ...] = ()
    earlier: tuple[Task, ...] = ()

    @property
    def skipped(self) -> list[str]:
        return [name for note in self.notes if isinstance(note, Skipped) for name in note.nodes]

    def note(self, note: Note) -> None:
        self.notes += (note,)

    def start_call(self, call: Call) -> OpenCall:
        return self.call_log.start(call, None)

    def start_again(self) -> None:
        """What was recorded so far becomes an earlier attempt."""
        self.ended = self.shared.now()
        self.earlier += (self.as_task(())._replace(earlier=(), notes=()),)
        self.began, self.call_log = self.ended, CallLog((self.node.name,), self.shared.messages)
        self.failure = self.pause = self.inner = self.left_by = None
        self.writes = {}

    def copy(self) -> "Visit":
        return replace(self, writes={**self.writes})

    def edge_to(self, target: str) -> Edge:
        """The declared edge to the node that ran next, or else a new one that says why."""
        paths = self.node.routers[0].paths if self.node.routers else {}
        chosen = [paths[self.way]] if self.way in paths else [] if self.left_by else paths.values()
        for edge in (*self.node.edges, *chosen):
            if edge.target == target:
                return edge
        return Edge(self.node.name, target, "conditional", _LABELS.get(self.left_by, ""))

    def as_task(self, edges: tuple[Edge, ...]) -> Task:
        answers = tuple(note.answer for note in self.notes if isinstance(note, Evaluated))
        has_decided = self.node.routers and edges
        return Task(
            node=self.node.name,
            began=self.began,
            ended=self.ended,
            writes=self.writes,
            edges=edges,
            decisions=(Decision(self.node.routers[0].name, answers, edges),) if has_decided else (),
            notes=self.notes,
            inner=self.inner,
            resumed_with=self.resumed_with,
            pause=self.pause,
            failure=self.failure,
            calls=self.call_log.recorded(),
            earlier=self.earlier,
        )


_LABELS: dict[Detour | None, str] = {
    "stop": "stop",
    "failure": "failed",
    "rejected": "rejected",
    "accepted": "accepted",
    "cancelled": "cancelled",
    "no_choice": NO_CHOICE,
    "tool_pause": "resumed",
}
