"""Collect what one handler of one executor does with one message."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from kit.record.calls import Call
from kit.record.failure import Failure
from kit.record.message_copies import MessageCopies
from kit.record.notes import NotAwaited, Note
from kit.record.run import Run
from kit.record.steps import Interrupt, Task
from kit.record.stored import Values
from kit.record.wiring import Node
from kit.rules.call_log import CallLog, OpenCall
from kit.runners.agent_framework.routing import MessageLog
from kit.runners.agent_framework.wiring import OUTPUTS, output_edge


@dataclass(eq=False)
class TaskLog:
    """Implements `NoteTaker`, so the kit's own models can be called in an executor."""

    node: Node
    began: float
    ended: float = 0.0
    sent: list[MessageLog] = field(default_factory=list)
    outputs: list[Any] = field(default_factory=list)
    writes: Values = field(default_factory=dict)
    questions: dict[str, Interrupt] = field(default_factory=dict)  # The open ones, by their ids.
    notes: list[Note] = field(default_factory=list)
    failure: Failure | None = None
    has_used_context: bool = False  # It has tried to send, to yield or to ask.
    not_awaited: list[str] = field(default_factory=list)  # The names of its context's methods.

    @cached_property
    def call_log(self) -> CallLog:
        return CallLog((self.node.name,), MessageCopies())

    def note(self, note: Note) -> None:
        self.notes.append(note)

    def start_call(self, call: Call) -> OpenCall:
        return self.call_log.start(call, None)

    def close(self) -> None:
        """Its superstep has ended."""
        for message in self.sent:
            message.take_copy()
        self.notes += map(NotAwaited, self.not_awaited)

    def as_task(self, inner: Run | None) -> Task:
        messages = tuple(each.as_message() for each in self.sent)
        edges = [edge for each in messages for edge in each.edges("delivered", "waiting")]
        if self.outputs and (edge := output_edge(self.node.name)) in self.node.edges:
            edges.append(edge)
        decisions = [d for each in self.sent for d in each.decisions()] if self.node.routers else ()
        return Task(
            node=self.node.name,
            began=self.began,
            ended=self.ended,
            writes=self.writes | {OUTPUTS: [*self.outputs]} if self.outputs else {**self.writes},
            edges=tuple(dict.fromkeys(edges)),
            decisions=tuple(decisions),
            notes=tuple(self.notes),
            inner=inner,
            pause=next(iter(self.questions.values()), None),
            failure=self.failure,
            calls=self.call_log.recorded() if "call_log" in vars(self) else (),
            messages=messages,
        )
