"""`Run`: the record of one run. Pictures, findings and grades are all read from it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from os import PathLike, urandom
from typing import Any, Literal, Protocol, Self

from kit.record.calls import Call
from kit.record.failure import Failure
from kit.record.notes import Skipped
from kit.record.snapshot import snapshot
from kit.record.steps import Pause, Step, Task, states_after
from kit.record.stored import Prefix, StoredValues, Values, peek, restore
from kit.record.wiring import Barrier, Wiring
from kit.text.names import step_label
from kit.text.translation import join_texts, tr, tr_later, tr_plural

Outcome = Literal["finished", "paused", "step_limit", "failed"]

# What a record may or may not hold, depending on what wrote it. Where a fact was not observed,
# findings and reasons say nothing about it.
Fact = Literal[
    "answers",  # What each router and `goto` returned, and not only the edges taken.
    "attempts",  # Every start of a task, and not only the last.
    "before",  # The state and the open questions from before the turn.
    "calls",  # What went into each call of a model or a tool, and what came out. Also cache hits.
    "changes_in_place",
    "dropped_keys",
    "limit",  # That it was the step limit which stopped a run that had work left.
    "messages",  # Each `SentMessage`, and what became of it. These are not chat messages.
    "questions",  # Which question took each answer.
    "reads",
    "steps",  # Every step, and not only the last.
    "times",
]

_NOT_RESUMED = tr_later(
    "This run cannot be resumed: it is only a record, and does not have its graph. Run the graph "
    "again, and use that run."
)
_NOT_FORKED = tr_later(
    "This run cannot be forked: it is only a record, and does not have its graph. Run the graph "
    "again, and use that run."
)


class Continuation(Protocol):
    """Resumes or forks one Run. `Run.resume` and `Run.fork` check the arguments and call it."""

    def resume(self, run: "Run", answer: Any) -> "Run": ...

    def fork(self, run: "Run", step: int, changes: Values) -> "Run": ...


@dataclass(frozen=True, eq=False)
class Run:
    """The record of one run.

    It holds copies of the state's containers, dataclasses and pydantic models, so a later change
    to those does not alter it. Any other object, such as a client, is shared with the program.
    """

    wiring: Wiring
    max_steps: int
    history: tuple[Step, ...]  # Step 0, in which START writes the input, and then `steps`.
    outcome: Outcome
    failure: Failure | None
    last_state: StoredValues  # To get a copy that you can change, use `state`.
    observed: frozenset[Fact]  # The kinds of facts that this record holds.
    defaults: Values = field(default_factory=dict)  # For the keys that the input left out.
    pending: tuple[str, ...] = ()  # The nodes that were still to run when the run stopped.
    # For each barrier that was still waiting, the sources that had run.
    waiting: Mapping[Barrier, frozenset[str]] = field(default_factory=dict)
    pauses: tuple[Pause, ...] = ()  # The pauses that it went on from. A subgraph's run has none.
    id: str = ""  # Each resume and each fork has its own. It is empty if it is not known.
    started_at: float | None = None  # As `time.time` gives it.
    thread: str | None = None  # The user's thread that holds this turn.
    before: StoredValues = field(default_factory=dict)  # The state that earlier turns had left.
    open_before: tuple[Pause, ...] = ()  # The questions that they had left without an answer.
    # The secrets of its config and its context. A saved file has these masked.
    secrets: frozenset[str] = frozenset()
    continuation: Continuation | None = None  # A run that was pickled or loaded has none.

    @property
    def input(self) -> Values:
        """The keys that the caller gave, without the state of earlier turns."""
        return self.history[0].tasks[0].update

    @property
    def steps(self) -> list[Step]:
        return list(self.history[1:])

    @property
    def tasks(self) -> Iterator[Task]:
        """Every task in order, that of START included."""
        return (task for step in self.history for task in step.tasks)

    @property
    def calls(self) -> list[Call]:
        """Every call of a model or a tool, step by step, also those inside other graphs."""
        return [call for task in self.tasks for call in task.all_calls]

    @property
    def framework(self) -> str:
        """What ran the graph, such as "kit" or "langgraph"."""
        return self.wiring.framework

    @property
    def trace(self) -> list[str]:
        """The nodes in the order in which they ran, with the one that paused or failed."""
        return [task.node for step in self.history[1:] for task in step.tasks]

    @property
    def state(self) -> Values:
        """The state where the run stopped, with the schema's defaults."""
        return restore(self.last_state)

    @property
    def error(self) -> Exception | None:
        """The exception of a failed run."""
        return self.failure.error if self.failure else None

    @property
    def asking(self) -> list[Task]:
        """The tasks that wait for an answer. In some frameworks, other branches have gone on."""
        steps = self.history if "messages" in self.observed else self.history[-1:]
        tasks = (task for step in steps for task in step.tasks)
        return [task for task in tasks if task.pause] if self.outcome == "paused" else []

    @property
    def question(self) -> Any:
        """The value that the paused node gave to `interrupt`, or None."""
        return next((snapshot(task.pause.value) for task in self.asking if task.pause), None)

    def stored_states(self) -> Iterator[StoredValues]:
        """The state after each step of `history`, in the form in which the record stores it."""
        return states_after(self.history)

    def stored_state(self, step: int) -> StoredValues:
        """The state after one step of `history`, in the form in which the record stores it."""
        return next(islice(self.stored_states(), step, None))

    def replay(self) -> Iterator[Values]:
        """The keys that were given or written so far, after each step of `history`."""
        copies: dict[int, list[Any]] = {}  # The shared parts of a long value are copied once.
        values: Values = {}
        for step in self.history:
            values = values.copy()
            for key, stored in step.changes.items():
                if type(stored) is Prefix:
                    if id(stored.parts) not in copies:
                        copies[id(stored.parts)] = snapshot(stored.parts)
                    values[key] = peek(replace(stored, parts=copies[id(stored.parts)]))
                else:
                    values[key] = snapshot(stored)
            for key, items in (step.appended or {}).items():
                values[key] = values[key] + snapshot(items)
            yield values

    def unknown_after(self, step: int) -> list[str]:
        """The keys whose values after this step are not known, since they were changed in place."""
        later = self.history[step + 1 :]
        return [key for each in later for key, since in each.in_place if since <= step]

    def resume(self, answer: Any) -> "Run":
        """Continue a paused run, in a new Run. The paused node starts again and gets `answer`."""
        if self.outcome != "paused":
            raise ValueError(
                tr(
                    "Only a paused run can be resumed, and this one's outcome is {outcome!r}. To "
                    "run on from an earlier step, use run.fork(step, changes).",
                    outcome=self.outcome,
                )
            )
        return self._continuation_or(_NOT_RESUMED).resume(self, answer)

    def fork(self, step: int, changes: Values) -> "Run":
        """Continue from a step (0 is the input) with some keys set to other values, in a new Run.

        No node up to that step runs again, but that step's routers are asked again.
        """
        completed = sum(each.applied for each in self.history)
        if type(step) is not int or not 0 <= step < completed:
            choice = (
                tr("Pick one from 0 to {last}.", last=completed - 1)
                if completed
                else tr("Start a new run.")
            )
            raise ValueError(
                tr("This run did not complete a step {step!r}. {advice}", step=step, advice=choice)
            )
        continuation, state = self._continuation_or(_NOT_FORKED), self.stored_state(step)
        for key, new in changes.items() if isinstance(changes, Mapping) else ():
            _require_whole_list(key, peek(state.get(key)), new, key in self.wiring.schema.reducers)
        return continuation.fork(self, step, changes)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the run to a JSON file that `load_run` opens. Secrets are masked in it."""
        from kit.record.file.saving import save_run  # Slow to import, and most runs are not saved.

        save_run(self, path)

    def _continuation_or(self, refusal: str) -> Continuation:
        if self.continuation is None:
            raise ValueError(tr(refusal))
        return self.continuation

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"continuation": None}  # It holds functions, which may not pickle.

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Run {outcome_of(self)}: {path_of(self)}>"


def _require_whole_list(key: str, old: Any, new: Any, has_reducer: bool) -> None:
    """A write of one item adds to such a list, so one item in a fork is not meant to replace it."""
    from kit.text.messages import as_chat  # Slow to import, and most runs are not forked.

    if type(old) is list and not isinstance(new, list) and (has_reducer or any(map(as_chat, old))):
        raise ValueError(
            tr(
                "A fork replaces the whole list {key!r}, so it needs a list and not a {kind}. To "
                "add an item, pass the earlier items with it.",
                key=key,
                kind=type(new).__name__,
            )
        )


class Turns(list[Run]):
    """The runs of one thread, in order. A notebook shows this list as a table."""


def new_run_id() -> str:
    return urandom(8).hex()


def outcome_of(run: Run) -> str:
    """The outcome as it is shown: also "cancelled", or "stopped" if the cause is not known."""
    skips = (note for task in run.history[-1].tasks for note in task.noted(Skipped))
    if run.outcome == "finished" and any(note.cause == "cancelled" for note in skips):
        return "cancelled"
    is_guess = run.outcome == "step_limit" and "limit" not in run.observed
    return "stopped" if is_guess else run.outcome


def path_of(run: Run, most: int = 30) -> str:
    """The trace as one line, such as `plan → search + read → write`."""
    steps = [step_label(step.nodes) for step in run.steps]
    if len(steps) > most:
        left_out = len(steps) - most + 1
        steps[most - 4 : -3] = [tr_plural("({count} more step)", "({count} more steps)", left_out)]
    return join_texts(" → ", steps) or tr("(no node ran)")
