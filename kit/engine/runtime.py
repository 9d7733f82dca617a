"""The step loop. `run`, `invoke`, `stream`, `resume` and `fork` all go through it."""

from collections.abc import Iterator
from itertools import islice
from time import perf_counter
from typing import Any, NamedTuple, Self

from kit.engine.agenda import Agenda, Job
from kit.engine.commands import START, Send
from kit.engine.errors import GraphRecursionError
from kit.engine.record import Outcome, Run, Step, Task, path_of
from kit.engine.rerun import RecordedTurn
from kit.engine.schema import Values, as_update
from kit.engine.snapshot import snapshot
from kit.engine.threads import EventLoop, together
from kit.engine.turn import Turn
from kit.engine.wiring import Wiring


class Limit(NamedTuple):
    """How many steps a run may take."""

    steps: int
    one_to_spare: bool = False  # LangGraph's rule: K steps need a limit of K + 1.


class Execution:
    """A run under way."""

    def __init__(self, wiring: Wiring, limit: Limit, parent: "Execution | None" = None) -> None:
        self.wiring = wiring
        self.limit = limit
        self.last_step = limit.steps
        self.values = wiring.schema.empty()
        self.at_pause: Values = {}
        self.agenda = Agenda(wiring)
        self.due: list[Turn] = []
        self.history: list[Step] = []
        self.edits: Values | None = None  # A fork's changes, which follow the next step's writes.
        self.outcome: Outcome = "finished"
        self.error: Exception | None = None
        self.is_nested = parent is not None
        self.origin: float = parent.origin if parent else perf_counter()
        self.loop: EventLoop = parent.loop if parent else EventLoop()

    def steps(self) -> Iterator[Step]:
        """Take steps until no node is due, a step halts the run, or the limit is reached."""
        try:
            while self.due and len(self.history) <= self.last_step and not self.loop.closed:
                if len(self.due) == 1:
                    self.due[0].take()
                else:
                    together([turn.take for turn in self.due])
                step = self.settle(self.due)
                self.history.append(step)
                yield step
                if not step.applied:
                    return
                sends = [send for turn in self.due for send in turn.sends]
                self.due = [Turn(self, job) for job in self.agenda.after(step, sends)]
            if self.due or (self.limit.one_to_spare and len(self.history) > self.last_step):
                self.outcome = "step_limit"
        finally:
            if not self.is_nested:
                self.loop.close()

    def settle(self, turns: list[Turn]) -> Step:
        """Apply all the writes of a step together, or none if the run halts at it."""
        tasks = tuple([turn.task for turn in turns])
        edits, self.edits = self.edits, None
        for task in tasks:
            if task.inner and task.inner.outcome == "step_limit":
                self.outcome = "step_limit"
                return Step(tasks, applied=False)
            if task.error:
                self.outcome, self.error = "failed", task.error
                return Step(tasks, applied=False)
            if task.pause:
                self.outcome = "paused"
        try:
            updates = [(turn.task.node, turn.update) for turn in turns if not turn.task.pause]
            merged = self.wiring.schema.merge(self.values, updates)
            if edits:
                merged.update(snapshot(edits))
            self.wiring.schema.validate(merged, updates)
        except Exception as error:
            self.outcome, self.error = "failed", error
            return Step(tasks, applied=False)
        if self.outcome == "paused":
            self.at_pause = merged
            return Step(tasks, applied=False)
        self.values = merged
        return Step(tasks, True, edits)

    @property
    def result(self) -> Values:
        """The keys given or written. At a pause, that includes the nodes that did not wait."""
        return self.at_pause if self.outcome == "paused" else self.values

    def finish(self) -> Run:
        """Take the remaining steps, and return the record."""
        for _ in self.steps():
            pass
        return self.record()

    def record(self) -> Run:
        values, result = snapshot((self.values, self.wiring.schema.complete(self.result)))
        history = tuple(self.history)
        return Run(self.wiring, self.limit.steps, history, self.outcome, self.error, values, result)

    def raise_if_stopped(self) -> None:
        """Raise what `invoke` raises."""
        if self.error:
            raise self.error
        if self.outcome == "step_limit":
            raise GraphRecursionError(
                f"Recursion limit of {self.limit.steps} reached: {path_of(self.record(), 10)}. "
                "If this is a loop, give it a way out. If the path is meant to be this long, pass "
                "config={'recursion_limit': n}, with n one more than its steps."
            )

    def start(self, given: Any) -> Self:
        """Begin at step 0, in which START writes a copy of the input."""
        self.due = [Turn(self, Job(self.wiring.nodes[START], Send(START, snapshot(given))))]
        return self

    def nested(self, subgraph: Wiring, state: Any, job: Job) -> "Execution":
        """The execution of a subgraph, on this one's clock and event loop."""
        inner = Execution(subgraph, self.limit, parent=self)
        if job.earlier and job.earlier.inner:
            return inner.resume(job.earlier.inner, job.answers[-1])
        given = as_update(state) or {}
        return inner.start({key: given[key] for key in subgraph.schema.hints if key in given})

    def resume(self, run: Run, answer: Any) -> Self:
        """Begin at a paused step. Only the first node that waits in it starts again."""
        tasks = self.rewind(run, len(run.history) - 1)
        self.values = snapshot(run._values)
        self.last_step = max(len(self.history) - 1, 0) + self.limit.steps
        self.due = [RecordedTurn(self, task) for task in tasks]
        place, paused = next((place, task) for place, task in enumerate(tasks) if task.pause)
        answers = (*paused.resumed_with, snapshot(answer))
        job = Job(self.wiring.nodes[paused.node], snapshot(paused.send), paused, answers)
        self.due[place] = Turn(self, job)
        return self

    def fork(self, run: Run, step: int, changes: Values) -> Self:
        """Begin at an earlier step, whose nodes keep their results."""
        tasks = self.rewind(run, step)
        if step:
            self.values = next(islice(run.replay(), step - 1, None))
        self.last_step = step + self.limit.steps
        self.edits = snapshot({**(run.history[step].edits or {}), **changes})
        self.due = [RecordedTurn(self, task, self.edits) for task in tasks]
        return self

    def rewind(self, run: Run, step: int) -> tuple[Task, ...]:
        """Take over a run's record up to just before `step`, and return that step's tasks."""
        self.history = list(run.history[:step])
        for earlier in self.history:
            self.agenda.after(earlier)
        if not self.is_nested:
            self.origin = perf_counter() - run.history[step].ended
        return run.history[step].tasks
