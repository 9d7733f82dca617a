"""The parts of a run: its steps, the tasks in each step, and the decisions of each task."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from kit.record.calls import Call, GraphCall, nested_calls
from kit.record.failure import Failure
from kit.record.notes import Note
from kit.record.sent_messages import SentMessage
from kit.record.snapshot import snapshot
from kit.record.stored import Prefix, StoredValues, Values, peek, restore
from kit.record.wiring import Edge

Kind = TypeVar("Kind", bound=Note)


@dataclass(frozen=True)
class Send:
    """Run `node` in the next step, with `arg` in place of the state."""

    node: str
    arg: Any


def copy_answer(answer: Any) -> Any:
    """The record's copy of an answer. It is `snapshot`, but quicker for a Send."""
    return Send(answer.node, snapshot(answer.arg)) if type(answer) is Send else snapshot(answer)


@dataclass(frozen=True)
class Interrupt:
    """What a paused node asks."""

    value: Any
    id: str = field(default="", compare=False, repr=False)  # LangGraph's id for the question.
    # The JSON schema that the answer must fit, if the question has one.
    answer_schema: Any = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Pause:
    """A stop of a run, and what was sent to make it go on."""

    step: int  # The step that had to wait.
    node: str | None  # The node that asked. None if the run stopped with no question.
    question: Any = None  # As it was shown.
    answer: Any = None
    # The node started again, and this question of it got the answer. None if no question did.
    taken_by: Interrupt | None = None
    goto: tuple[Any, ...] = ()  # A Command can carry these two beside its answer.
    update: Values | None = None
    is_sent_with_previous: bool = False  # One Command held this answer and the one before it.


class InPlaceChange(NamedTuple):
    """A value of the state was changed by something other than a write.

    A long value is not checked in every step. The change then happened in some step from `since`
    to the one that found it, and the value in the steps between is not known.
    """

    key: str
    since: int


class Decision(NamedTuple):
    """What a router or the `goto` of a Command answered, and the edges that this took."""

    router: str | None  # The router's name, or None for a Command.
    answers: tuple[Any, ...]
    edges: tuple[Edge, ...]


class Task(NamedTuple):
    """One node's work in one step, with its routers. Times are seconds since the run began.

    A node starts again after a pause, and for a retry. Each start is an attempt. A Task describes
    the last attempt, and holds a Task for each of the `earlier` ones.
    """

    node: str
    began: float
    ended: float
    writes: StoredValues  # To get values that you can keep or change, use `update`.
    edges: tuple[Edge, ...]
    decisions: tuple[Decision, ...] = ()
    notes: tuple[Note, ...] = ()
    send: Send | None = None  # The Send that started this task, if it is a worker.
    inner: Any = None  # The Run inside, if the node is a subgraph.
    resumed_with: tuple[Any, ...] = ()  # The node started again once for each of these answers.
    pause: Interrupt | None = None
    failure: Failure | None = None
    calls: tuple[Call, ...] = ()  # The calls that this attempt made itself, as they started.
    # Each of these has a `pause` or a `failure`. If a graph inside one of them went on later, its
    # run is only in the later attempt.
    earlier: tuple["Task", ...] = ()
    messages: tuple[SentMessage, ...] = ()  # What it sent, in a framework that passes messages.

    @property
    def attempts(self) -> tuple["Task", ...]:
        """Every start of the node in this step, in order."""
        return (*self.earlier, self)

    @property
    def all_calls(self) -> list[Call]:
        """The model and tool calls of every attempt, also those inside tools and other graphs."""
        found: list[Call] = []
        for attempt in self.attempts:
            found += attempt.inner.calls if attempt.inner else ()
            for call in nested_calls(attempt.calls):
                if not isinstance(call, GraphCall):
                    found.append(call)
                elif call.inner:
                    found += call.inner.calls
        return found

    @property
    def update(self) -> Values:
        """What the node wrote."""
        return restore(self.writes)

    @property
    def error(self) -> Exception | None:
        """The exception that the node or one of its routers raised."""
        return self.failure.error if self.failure else None

    def noted(self, kind: type[Kind]) -> list[Kind]:
        """Its notes of one kind."""
        return [note for note in self.notes if isinstance(note, kind)]


class Step(NamedTuple):
    """The tasks that ran together, in the order in which their writes apply."""

    tasks: tuple[Task, ...]
    applied: bool  # False for the step in which a run paused or failed.
    changes: StoredValues  # The value after this step, for each key that changed. See `appended`.
    in_place: tuple[InPlaceChange, ...] = ()
    edits: Values | None = None  # What `Run.fork` changed after the writes.
    validated: StoredValues | None = None  # The values that pydantic's validation converted.
    # A long list that only grew is not in `changes`. Its new items are here.
    appended: Values | None = None

    def edited(self, edits: Values) -> "Step":
        """The same step, after which these keys were set to these values."""
        appended = {key: new for key, new in (self.appended or {}).items() if key not in edits}
        all_edits, changes = (self.edits or {}) | edits, self.changes | edits
        return self._replace(edits=all_edits, changes=changes, appended=appended or None)

    @property
    def nodes(self) -> list[str]:
        return [task.node for task in self.tasks]

    @property
    def updates(self) -> list[tuple[str, Values]]:
        """Each node with what it wrote."""
        return [(task.node, task.update) for task in self.tasks]

    @property
    def edges(self) -> list[Edge]:
        """The edges taken out of this step. A step that paused or failed took none."""
        return [edge for task in self.tasks for edge in task.edges] if self.applied else []

    @property
    def began(self) -> float:
        return min(task.began for task in self.tasks)

    @property
    def ended(self) -> float:
        return max(task.ended for task in self.tasks)


def states_after(steps: Iterable[Step]) -> Iterator[StoredValues]:
    """The state after each step, in the form in which the record stores it."""
    state: StoredValues = {}
    growing: dict[str, list[Any]] = {}  # The versions of a list that grows share one list of items.
    for step in steps:
        state = state | step.changes
        for key, items in (step.appended or {}).items():
            if type(state[key]) is not Prefix or state[key].parts is not growing.get(key):
                growing[key] = list(peek(state[key]))
            growing[key] += items
            state[key] = Prefix(list, growing[key], len(growing[key]))
        yield state
