"""The step loop. `run`, `invoke`, `stream`, `resume` and `fork` all go through it."""

from collections.abc import Hashable, Iterator
from time import perf_counter
from typing import Any, NamedTuple, Self

from kit.engine.agenda import Agenda
from kit.engine.commands import Send
from kit.engine.context import current_turn
from kit.engine.errors import GraphRecursionError
from kit.engine.record import Decision, Outcome, Run, Step, path_of
from kit.engine.schema import Values
from kit.engine.snapshot import snapshot
from kit.engine.threads import EventLoop, together
from kit.engine.turn import Turn
from kit.engine.wiring import Wiring
from kit.text.names import START


class Limit(NamedTuple):
    """How many steps a run may take."""

    steps: int
    one_to_spare: bool = False  # LangGraph's rule: K steps need a limit of K + 1.


class Execution:
    """A run under way. That of a subgraph has a `parent`, whose clock and event loop it shares."""

    def __init__(self, wiring: Wiring, limit: Limit, parent: "Execution | None" = None) -> None:
        self.wiring = wiring
        self.limit = limit
        self.last_step = limit.steps
        self.values = wiring.schema.empty()  # The state after the last step that was applied.
        self.result = self.values  # At a pause, it also holds what that step has written.
        self.edits: Values | None = None  # A fork's changes, which follow the next step's writes.
        self.agenda = Agenda(wiring)
        self.due: list[Turn] = []
        self.history: list[Step] = []
        self.decided: dict[Hashable, Decision] = {}
        self.outcome: Outcome = "finished"
        self.error: Exception | None = None
        self.is_nested = parent is not None
        self.origin: float = parent.origin if parent else perf_counter()
        self.loop: EventLoop = parent.loop if parent else EventLoop()

    def start(self, given: Any) -> Self:
        """Begin at step 0, in which START writes a copy of the input."""
        self.due = [Turn(self, self.wiring.nodes[START], Send(START, snapshot(given)))]
        return self

    def steps(self) -> Iterator[Step]:
        """Take steps until no node is due, a step halts the run, or the limit is reached."""
        try:
            while self.due and len(self.history) <= self.last_step and not self.loop.closed:
                together(self.due)
                step = self.settle()
                self.history.append(step)
                yield step
                if not step.applied:
                    return
                self.due = self.turns_after(step)
            if self.due or (self.limit.one_to_spare and len(self.history) > self.last_step):
                self.outcome = "step_limit"
        finally:
            if not self.is_nested:
                self.loop.close()

    def settle(self) -> Step:
        """Apply all the writes of a step together, or none if the run halts at it."""
        tasks, updates = [], []
        for turn in self.due:
            tasks.append(turn.task)
            updates.append((turn.node.name, turn.update))
            if turn.task.pause or turn.task.error:
                self.halt(turn)

        edits, self.edits = self.edits, None
        if self.outcome in ("finished", "paused"):
            try:
                merged = self.wiring.schema.merge(self.values, updates, edits)
                self.wiring.schema.validate(merged, updates)
                self.result = merged
            except Exception as error:
                # Inside a node the pause comes first, as on LangGraph, and the error on resume.
                if self.outcome == "finished" or not current_turn.get():
                    self.outcome, self.error = "failed", error
        if self.outcome == "finished":
            self.values = self.result
        return Step(tuple(tasks), self.outcome == "finished", edits)

    def halt(self, turn: Turn) -> None:
        """The first error of a step decides the outcome, and any error outweighs a pause."""
        if self.outcome in ("failed", "step_limit"):
            return
        if turn.task.pause:
            self.outcome = "paused"
        elif turn.inner and turn.inner.outcome == "step_limit":
            self.outcome = "step_limit"
        else:
            self.outcome, self.error = "failed", turn.task.error

    def turns_after(self, step: Step) -> list[Turn]:
        sends = []
        for turn in self.due:
            sends += turn.sends
        turns = []
        for job in self.agenda.after(step, sends):
            turns.append(Turn(self, job.node, job.send))
        return turns

    def finish(self) -> Run:
        """Take the remaining steps, and return the record."""
        for _ in self.steps():
            pass
        return self.record()

    def record(self) -> Run:
        values, state = snapshot((self.values, self.wiring.schema.complete(self.result)))
        history = tuple(self.history)
        return Run(self.wiring, self.limit.steps, history, self.outcome, self.error, values, state)

    def raise_if_stopped(self) -> None:
        """Raise what `invoke` raises."""
        if self.error:
            raise self.error
        if self.outcome != "step_limit":
            return
        for task in self.history[-1].tasks:
            if task.error:  # It is a subgraph that reached the limit.
                raise task.error
        raise GraphRecursionError(
            f"Recursion limit of {self.limit.steps} reached: {path_of(self.record(), 10)}. "
            "If this is a loop, give it a way out. If the path is meant to be this long, pass "
            "config={'recursion_limit': n}, with n one more than its steps."
        )
