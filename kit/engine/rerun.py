"""Taking a recorded run up again, to resume it or to fork it. What it has done is not redone."""

from itertools import islice
from time import perf_counter
from typing import Any

from kit.engine.commands import Send
from kit.engine.record import Run, Task
from kit.engine.runtime import Execution, Limit
from kit.engine.schema import Values
from kit.engine.snapshot import snapshot
from kit.engine.turn import Turn


def resumed(run: Run, answer: Any, parent: Execution | None = None) -> Execution:
    """An execution at the paused step. Only the first node that waits in it starts again."""
    step = run.history[-1]
    execution = _rewound(run, len(run.history) - 1, parent)
    execution.values = execution.result = snapshot(run._values)
    execution.edits = step.edits
    execution.last_step = max(len(execution.history) - 1, 0) + run.max_steps
    execution.due = [Kept(execution, task) for task in step.tasks]

    place, paused = next((place, task) for place, task in enumerate(step.tasks) if task.pause)
    again = Turn(execution, run.wiring.nodes[paused.node], snapshot(paused.send))
    again.answers = (*paused.resumed_with, snapshot(answer))
    again.inner = paused.inner
    execution.due[place] = again
    return execution


def forked(run: Run, step: int, changes: Values) -> Execution:
    """An execution at an earlier step, whose nodes keep their results."""
    execution = _rewound(run, step)
    if step:
        execution.values = execution.result = next(islice(run.replay(), step - 1, None))
    execution.edits = snapshot({**(run.history[step].edits or {}), **changes})
    execution.last_step = step + run.max_steps
    execution.due = [Rerouted(execution, task) for task in run.history[step].tasks]
    return execution


def _rewound(run: Run, step: int, parent: Execution | None = None) -> Execution:
    """An execution that has taken over a run's record up to just before `step`."""
    execution = Execution(run.wiring, Limit(run.max_steps), parent)
    execution.history = list(run.history[:step])
    for earlier in execution.history:
        execution.agenda.after(earlier)
    if parent is None:
        execution.origin = perf_counter() - run.history[step].ended
    return execution


class Kept(Turn):
    """A turn that is read back from the record, edges and all."""

    def __init__(self, execution: Execution, task: Task) -> None:
        super().__init__(execution, execution.wiring.nodes[task.node])
        self.task = task
        self.update = task.update

    def take(self) -> None:
        said = [answer for decision in self.task.decisions for answer in decision.answers]
        reached = {edge.target for edge in self.task.edges if edge.kind == "send"}
        sends = [answer for answer in said if isinstance(answer, Send) and answer.node in reached]
        self.sends = snapshot(sends)


class Rerouted(Turn):
    """A turn whose node keeps its result, and whose routers are asked again."""

    def __init__(self, execution: Execution, task: Task) -> None:
        super().__init__(execution, execution.wiring.nodes[task.node], task.send)
        self.recorded = task

    def take(self) -> None:
        super().take()
        was = self.recorded
        answers = () if self.task.pause else was.resumed_with
        self.task = self.task._replace(began=was.began, ended=was.ended, resumed_with=answers)

    def work(self) -> None:
        self.write(self.recorded.update, state=None)
        for decision in self.recorded.decisions:
            if decision.router is None:
                self.decide(snapshot(decision.answers))
        self.notes = tuple(note for note in self.recorded.notes if note.router is None)
        self.inner = self.recorded.inner
