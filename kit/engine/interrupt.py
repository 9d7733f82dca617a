"""What a node can ask of the run that it is in: to pause, and to keep a note."""

from contextvars import ContextVar
from typing import Any, Protocol

from kit.record.notes import Note
from kit.record.snapshot import snapshot


class NoteTaker(Protocol):
    def note(self, note: Note) -> None: ...


class RunningTask(NoteTaker, Protocol):
    """The part of a `TaskRunner` that this module uses."""

    resumed_with: tuple[Any, ...]  # What its calls of `interrupt` return, in order.
    interrupt_calls: int  # How many such calls it has made.


current_task: ContextVar[RunningTask | None] = ContextVar("current_task", default=None)
set_current_task = current_task.set  # Every task calls this, and a plain name is quicker to call.
# While `observe` runs a LangGraph graph, this is the log of LangGraph's running task. The kit's
# gateways and models can be used in such a graph, and their notes then go to this log.
task_of_another_engine: ContextVar[NoteTaker | None] = ContextVar("other_task", default=None)


class GraphInterrupt(Exception):
    """The exception with which `interrupt` leaves a node.

    As on LangGraph, it is an Exception, so `except Exception` in a node would swallow the pause.
    """


def interrupt(value: Any) -> Any:
    """Pause the run and ask `value`. When the run is resumed, return the answer.

    The node then starts again from its first line, so all that it did before is done twice.
    """
    task = current_task.get()
    if task is None:
        raise RuntimeError("interrupt() works only in a node of a running graph: use graph.run.")
    task.interrupt_calls += 1
    if task.interrupt_calls > len(task.resumed_with):
        raise GraphInterrupt(value)
    return snapshot(task.resumed_with[task.interrupt_calls - 1])


def add_note(note: Note) -> None:
    """Add a note to the record of the node or router that is running. Outside a run, do nothing."""
    if task := current_task.get() or task_of_another_engine.get():
        task.note(note)
