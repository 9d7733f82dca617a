"""What a thread stores of a turn, of its steps and of their tasks. No graph is needed for it."""

from dataclasses import dataclass, field
from typing import Any

from kit.record.failure import Failure
from kit.record.steps import Interrupt, Send
from kit.runners.langgraph.threads.checkpoint import Checkpoint, Writes


@dataclass(slots=True)
class SavedTask:
    """An error or a question stays stored after the task has started again and finished."""

    id: str
    node: str
    send: Send | None = None
    output: Writes = field(default_factory=list)  # Empty if it did not finish.
    failure: Failure | None = None  # The last error.
    is_handler: bool = False
    handler: str | None = None  # The node that took the error.
    question: Interrupt | None = None  # The last question.
    is_answered: bool = False  # That question has an answer.
    answers: list[Any] = field(default_factory=list)
    graphs: "list[SavedTurn]" = field(default_factory=list)  # Its subgraph, or what it called.

    @property
    def is_asking(self) -> bool:
        return self.question is not None and not self.is_answered

    @property
    def has_failed(self) -> bool:
        """Did its last attempt end in an error that no handler took?"""
        return bool(self.failure) and not (self.output or self.handler or self.is_asking)


@dataclass(slots=True)
class SavedStep:
    tasks: list[SavedTask]
    start: Checkpoint | None  # None in the first step of a turn whose input was not saved.
    end: Checkpoint | None  # None if the turn stopped in this step.
    has_writes: bool = True  # Are the writes of its tasks stored?
    # The tasks that paused or failed, after which an edit made the step start again.
    given_up: list[SavedTask] = field(default_factory=list)

    @property
    def shows_edges(self) -> bool:
        """Without the writes, the next checkpoint shows the edges of a task that ran alone."""
        return self.has_writes or (self.start is not None and len(self.tasks) == 1)

    def output_of(self, task: SavedTask) -> Writes:
        """What a task wrote or, if that is not stored, the edges that it must have taken."""
        if self.has_writes or not (self.start and self.end):
            return task.output
        return self.end.signals_since(self.start) if self.shows_edges else []


@dataclass(slots=True, eq=False)
class SavedTurn:
    """The steps from one input to the next."""

    steps: list[SavedStep]
    last: Checkpoint  # Where it stopped.
    has_every_step: bool = True
