"""A graph as a node: one step of its parent, with a run of its own inside."""

from dataclasses import dataclass
from typing import Any, cast

from kit.engine.context import Limit, RunContext
from kit.engine.loop import Execution
from kit.engine.program import Program
from kit.engine.resume import EngineContinuation, resumed
from kit.engine.streaming import raise_if_stopped
from kit.engine.task import RunningTask
from kit.record.stored import Values, restore
from kit.rules.errors import InvalidUpdateError
from kit.rules.running import current_task
from kit.rules.state import as_update
from kit.rules.stopping import GraphInterrupt
from kit.text.translation import tr


@dataclass(frozen=True, eq=False)
class Subgraph:
    """The function of a node that is a graph."""

    program: Program

    def __call__(self, state: Any) -> Values:
        """Run the graph, or continue it after a pause, and return its whole final state."""
        task = cast(RunningTask, current_task.get())
        if task.inner is None or task.inner.outcome == "paused":
            context = RunContext(self.program, self._limit(task.context.limit), task.context)
            if task.inner:
                execution = resumed(context, task.inner, task.resumed_with[-1])
            else:
                execution = Execution.start(context, self._input(task, state))
            task.inner = execution.finish(EngineContinuation(context))
            raise_if_stopped(execution)
        if task.inner.outcome == "paused":
            raise GraphInterrupt(task.inner.question)

        # A router after the subgraph may ask too. It gets the answers that were not used inside.
        task.interrupt_calls = sum(len(inner.resumed_with) for inner in task.inner.tasks)
        final = task.inner.stored_state(len(task.inner.history) - 1)
        return restore(self.program.state_class.select(final))

    def _input(self, task: RunningTask, state: Any) -> Values:
        values = as_update(state)
        if values is None:
            raise InvalidUpdateError(
                tr(
                    "The subgraph {name!r} was sent {state!r}. Send it a dict of its state's keys.",
                    name=task.name,
                    state=state,
                )
            )
        return self.program.state_class.select(values)

    def _limit(self, of_parent: Limit) -> Limit:
        """A workflow ends by itself, so it gets the steps that it needs."""
        needed = self.program.steps_needed
        return Limit(needed) if needed and needed >= of_parent.steps else of_parent
