"""The task that is running, so that code which a node calls can add to the task's record."""

from contextvars import ContextVar
from typing import Any, Protocol

from kit.record.notes import Note


class NoteTaker(Protocol):
    def note(self, note: Note) -> None: ...


class PausableTask(NoteTaker, Protocol):
    """The part of the engine's `RunningTask` that `interrupt` uses."""

    resumed_with: tuple[Any, ...]  # What its calls of `interrupt` return, in order.
    interrupt_calls: int  # How many such calls it has made.


current_task: ContextVar[PausableTask | None] = ContextVar("current_task", default=None)
# While `observe` runs a LangGraph graph, this is the log of LangGraph's running task. The kit's
# gateways and models can be used in such a graph, and their notes then go to this log.
task_of_another_engine: ContextVar[NoteTaker | None] = ContextVar("other_task", default=None)


def add_note(note: Note) -> None:
    """Add a note to the record of the node or router that is running. Outside a run, do nothing."""
    if task := current_task.get() or task_of_another_engine.get():
        task.note(note)
