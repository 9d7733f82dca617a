"""Continue a recorded run: resume it after a pause, or fork it at an earlier step."""

from dataclasses import replace
from time import perf_counter
from typing import Any

from kit.engine.context import RunContext
from kit.engine.loop import Execution
from kit.engine.support.inputs import check_input
from kit.engine.task import RunningTask
from kit.record.notes import ReducerChangedInPlace
from kit.record.run import Run
from kit.record.snapshot import snapshot
from kit.record.steps import Pause, Send, Task
from kit.record.stored import Values, restore
from kit.rules.state import as_update
from kit.text.names import join_names
from kit.text.translation import tr


class EngineContinuation:
    """What `Run.resume` and `Run.fork` call, for a run of this engine."""

    def __init__(self, context: RunContext) -> None:
        self.program, self.limit = context.program, context.limit
        self.messages = (
            context.messages
        )  # So that later calls share their copies with the earlier ones.

    def resume(self, run: Run, answer: Any) -> Run:
        execution = resumed(self._new_context(), run, answer)
        later = execution.finish(self)
        node = next(task.node for task in run.history[-1].tasks if task.pause)
        taken_by = next(iter(execution.context.answered), None)
        pause = Pause(len(run.history) - 1, node, run.question, snapshot(answer), taken_by)
        return replace(later, pauses=(*run.pauses, pause))

    def fork(self, run: Run, step: int, changes: Values) -> Run:
        check_input(self.program.state_class, changes, onto=restore(run.stored_state(step)))
        edits = as_update(changes) or {}
        if unknown := [key for key in run.unknown_after(step) if key not in edits]:
            raise ValueError(
                tr(
                    "The value of {keys} after step {step} is not known, because a node changed "
                    "it in place. Set it in the fork's changes, or fork at another step.",
                    keys=join_names(unknown),
                    step=step,
                )
            )
        fork = _forked(self._new_context(), run, step, edits).finish(self)
        history = list(fork.history)
        history[step] = history[step]._replace(in_place=run.history[step].in_place)
        pauses = tuple(pause for pause in run.pauses if pause.step <= step)
        return replace(fork, history=tuple(history), pauses=pauses)

    def _new_context(self) -> RunContext:
        context = RunContext(self.program, self.limit)
        context.messages = self.messages
        return context


def resumed(context: RunContext, run: Run, answer: Any) -> Execution:
    """An execution at the paused step. Only the first node that waits in it starts again."""
    number, step = len(run.history) - 1, run.history[-1]
    execution = _rewound(context, run, number)
    context.values = execution.result = context.values | restore(step.changes)
    context.edits = step.edits
    execution.last_step = max(number - 1, 0) + context.limit.steps_after_a_stop
    execution.due = [ReplayedTask(context, task) for task in step.tasks]

    place, paused = next((place, task) for place, task in enumerate(step.tasks) if task.pause)
    again = RunningTask(context, context.program.actions[paused.node], snapshot(paused.send))
    again.resumed_with = (*paused.resumed_with, snapshot(answer))
    again.inner = paused.inner
    again.earlier = (*paused.earlier, paused._replace(inner=None, earlier=()))
    execution.due[place] = again
    return execution


def _forked(context: RunContext, run: Run, number: int, edits: Values) -> Execution:
    """An execution at an earlier step, whose result is taken from the record and then edited."""
    execution, step = _rewound(context, run, number), run.history[number]
    before, context.values = context.values, restore(run.stored_state(number))
    context.edits = snapshot({**(step.edits or {}), **edits})
    execution.last_step = number + context.limit.steps_after_a_stop
    execution.due = [ReroutedTask(context, task, step.tasks, before) for task in step.tasks]
    return execution


def _rewound(context: RunContext, run: Run, step: int) -> Execution:
    """An execution that has the history and the state of a run as they were before a step."""
    if step:
        context.values = restore(run.stored_state(step - 1))
        context.recorder.changes(step - 1, context.values, {})
    context.clock_time = run.started_at
    if not context.is_subgraph:
        context.started_at = perf_counter() - run.history[step].ended
    execution = Execution(context)
    execution.history = list(run.history[:step])
    for earlier in execution.history:
        execution.scheduler.due_after(earlier)
    return execution


class ReplayedTask(RunningTask):
    """A task that does not run again. Its writes and its edges are taken from the record."""

    def __init__(self, context: RunContext, task: Task) -> None:
        super().__init__(context, context.program.actions[task.node])
        self.record = task
        self.update, self.writes = task.update, task.writes

    def run(self) -> None:
        answers = [answer for decision in self.record.decisions for answer in decision.answers]
        reached = {edge.target for edge in self.record.edges if edge.kind == "send"}
        sends = [each for each in answers if isinstance(each, Send) and each.node in reached]
        self.sends = snapshot(tuple(sends))


class ReroutedTask(RunningTask):
    """A task whose node does not run again, but whose routers do.

    Its `update` stays empty, because the state that the fork starts from already has its writes.
    """

    def __init__(
        self, context: RunContext, task: Task, step: tuple[Task, ...], before: Values
    ) -> None:
        super().__init__(context, context.program.actions[task.node], task.send)
        self.original = task
        self.before = before
        # For these keys, the state after the step is not what the routers saw.
        self.unseen = {key for other in step if other is not task for key in other.writes}
        self.unseen.update(note.key for note in task.noted(ReducerChangedInPlace))

    def run(self) -> None:
        super().run()
        was = self.original
        answers = () if self.record.pause else was.resumed_with
        calls = (*(call for call in was.calls if call.router is None), *self.record.calls)
        self.record = self.record._replace(
            began=was.began, ended=was.ended, resumed_with=answers, calls=calls, earlier=was.earlier
        )

    def call_node(self) -> None:
        self.writes, self.inner = self.original.writes, self.original.inner
        for decision in self.original.decisions:
            if decision.router is None:
                self.record_decision(snapshot(decision.answers))
        self.notes = tuple(note for note in self.original.notes if note.router is None)

    def values_for_router(self) -> Values:
        values = {key: old for key, old in self.context.values.items() if key not in self.unseen}
        values |= {key: old for key, old in self.before.items() if key in self.unseen}
        own = {key: new for key, new in self.original.update.items() if key in self.unseen}
        state_class = self.context.program.state_class
        return state_class.merge(snapshot(values), [(self.name, own)], self.context.edits)
