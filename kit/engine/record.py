"""What happened in a run, step by step. Pictures, findings and grades are all read from this."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, NamedTuple

from kit.engine.commands import Send
from kit.engine.schema import Values, as_update
from kit.engine.snapshot import snapshot
from kit.engine.wiring import Edge, Router, Wiring
from kit.text.names import step_label

Outcome = Literal["finished", "paused", "step_limit", "failed"]


@dataclass(frozen=True)
class Interrupt:
    """What a paused node asks."""

    value: Any


class Note(NamedTuple):
    """Something worth knowing that changes no result, such as a write that was dropped."""

    kind: str
    value: Any
    router: Router | None  # Who was at work: one of the node's routers, or else the node itself.


class Decision(NamedTuple):
    """What a router, or else the `goto` of a Command, said; and the edges that this took."""

    router: Router | None
    answers: tuple[Any, ...]
    edges: tuple[Edge, ...]


class Task(NamedTuple):
    """One node's turn in one step. Times are in seconds from the start of the run."""

    node: str
    began: float
    ended: float
    writes: Values  # The record's own copy. To keep or change it, take `update`.
    edges: tuple[Edge, ...]
    decisions: tuple[Decision, ...]
    notes: tuple[Note, ...]
    send: Send | None  # What asked for this task, if it is a worker.
    inner: "Run | None"  # What happened inside, if the node is a subgraph.
    resumed_with: tuple[Any, ...]  # The node started again once for each of these answers.
    pause: Interrupt | None
    error: Exception | None

    @property
    def update(self) -> Values:
        """What the node wrote."""
        return snapshot(self.writes)

    def noted(self, kind: str) -> list[Note]:
        """Its notes of one kind."""
        return [note for note in self.notes if note.kind == kind]


class Step(NamedTuple):
    """The tasks that ran together, in the order in which their writes apply."""

    tasks: tuple[Task, ...]
    applied: bool  # False for the step at which a run paused or failed.
    edits: Values | None = None  # What `Run.fork` changed after it.

    @property
    def nodes(self) -> list[str]:
        return [task.node for task in self.tasks]

    @property
    def updates(self) -> list[tuple[str, Values]]:
        """Each node with what it wrote."""
        return [(task.node, task.update) for task in self.tasks]

    @property
    def edges(self) -> list[Edge]:
        """The edges taken out of this step. None are, if it did not complete."""
        return [edge for task in self.tasks for edge in task.edges] if self.applied else []

    @property
    def began(self) -> float:
        return min(task.began for task in self.tasks)

    @property
    def ended(self) -> float:
        return max(task.ended for task in self.tasks)


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """The record of one run. Nothing that happens later alters it."""

    wiring: Wiring
    max_steps: int
    history: tuple[Step, ...]  # Step 0, in which START writes the input, and then `steps`.
    outcome: Outcome
    error: Exception | None
    _values: Values  # The state after the last step that was applied.
    _state: Values

    @property
    def steps(self) -> list[Step]:
        return list(self.history[1:])

    @property
    def trace(self) -> list[str]:
        """The nodes in the order in which they ran, with the one that paused or failed."""
        return [task.node for step in self.history[1:] for task in step.tasks]

    @property
    def state(self) -> Values:
        """The state where the run stopped, with the schema's defaults."""
        return snapshot(self._state)

    @property
    def question(self) -> Any:
        """The value that the paused node gave to `interrupt`, or None."""
        asked = [task.pause.value for task in self.history[-1].tasks if task.pause]
        return snapshot(asked[0]) if self.outcome == "paused" else None

    def replay(self) -> Iterator[Values]:
        """The keys given or written so far after each step of `history`, from the writes alone."""
        values = self.wiring.schema.empty()
        for step in self.history:
            if step.applied:
                values = self.wiring.schema.merge(values, step.updates, step.edits)
            yield values

    def resume(self, answer: Any) -> "Run":
        """Carry a paused run on, in a new Run. The node starts again and gets `answer`."""
        from kit.engine.rerun import resumed  # It imports this module.

        if self.outcome != "paused":
            raise ValueError(
                f"Only a paused run can be resumed, and this one's outcome is {self.outcome!r}. "
                "To run on from an earlier step, use run.fork(step, changes)."
            )
        return resumed(self, answer).finish()

    def fork(self, step: int, changes: Values) -> "Run":
        """Run on from a step (0 is the input) with some keys set to other values, in a new Run.

        No node up to that step runs again, but that step's routers are asked again.
        """
        from kit.engine.rerun import forked

        completed = sum(each.applied for each in self.history)
        if type(step) is not int or not 0 <= step < completed:
            choice = f"Pick one from 0 to {completed - 1}." if completed else "Start a new run."
            raise ValueError(f"This run did not complete a step {step!r}. {choice}")
        self.wiring.schema.check_input(changes, onto=next(islice(self.replay(), step, None)))
        return forked(self, step, as_update(changes) or {}).finish()

    def __repr__(self) -> str:
        return f"<Run {self.outcome}: {path_of(self)}>"


def path_of(run: Run, most: int = 30) -> str:
    """The trace as one line, such as `plan → search + read → write`."""
    steps = [step_label(step.nodes) for step in run.steps]
    if len(steps) > most:
        steps[most - 4 : -3] = [f"({len(steps) - most + 1} more steps)"]
    return " → ".join(steps) or "(no node ran)"
