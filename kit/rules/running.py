"""The task that is running, so that code which a node calls can add to the task's record."""

from contextvars import ContextVar
from typing import Any, Protocol

from kit.record.calls import Call
from kit.record.notes import Note
from kit.rules.call_log import CallLog, OpenCall


class NoteTaker(Protocol):
    """A running task of any framework. It takes the notes and the calls for its record."""

    @property
    def call_log(self) -> CallLog: ...

    def note(self, note: Note) -> None: ...

    def start_call(self, call: Call) -> OpenCall: ...


class PausableTask(NoteTaker, Protocol):
    """The part of the engine's `RunningTask` that `interrupt` uses."""

    resumed_with: tuple[Any, ...]  # What its calls of `interrupt` return, in order.
    interrupt_calls: int  # How many such calls it has made.

    def take_answer(self, question: Any) -> Any: ...


# The running task of the kit's own engine. For that of any engine, call `running_task`.
current_task: ContextVar[PausableTask | None] = ContextVar("current_task", default=None)
# While a runner runs a graph of another framework, this is the log of its running task. The kit's
# gateways and models can be used in such a graph, and their notes then go to this log.
task_of_another_engine: ContextVar[NoteTaker | None] = ContextVar("other_task", default=None)


def running_task() -> NoteTaker | None:
    return current_task.get() or task_of_another_engine.get()


def running_address() -> tuple[str, ...]:
    """The running task's node, after those that its graph runs inside. Empty outside a run."""
    return task.call_log.address if (task := running_task()) else ()


def add_note(note: Note) -> None:
    """Add a note to the record of the node or router that is running. Outside a run, do nothing."""
    if task := running_task():
        task.note(note)
