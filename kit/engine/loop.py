"""The step loop. `run`, `invoke`, `stream`, `resume` and `fork` all go through it."""

from collections.abc import Iterator
from typing import Any, get_args

from kit.concurrency.threads import run_concurrently
from kit.engine.context import RunContext
from kit.engine.task import RunningTask
from kit.record.calls import GraphCall
from kit.record.failure import Failure
from kit.record.run import Continuation, Fact, Outcome, Run, new_run_id
from kit.record.snapshot import snapshot
from kit.record.steps import Send, Step, Task
from kit.record.stored import StoredValues, Values
from kit.rules.call_log import OpenCall
from kit.rules.defaults import defaults_for, validated_values, with_defaults
from kit.rules.error_notes import protect_from_later_notes
from kit.rules.running import current_task, running_task
from kit.rules.scheduler import Scheduler
from kit.text.names import START

# The kinds of facts that this engine records in every run. See `Run.observed`.
OBSERVED: frozenset[Fact] = frozenset(get_args(Fact)) - {"messages", "reads"}


class Execution:
    """A run that is in progress. When it has stopped, `record` makes the Run."""

    def __init__(self, context: RunContext) -> None:
        self.context = context
        self.scheduler = Scheduler(context.program.wiring)
        self.last_step = context.limit.steps  # The number of the last step that may run.
        self.due: list[RunningTask] = []  # The tasks of the next step.
        self.history: list[Step] = []
        # The state that the Run will show. Unlike `context.values`, it includes the writes of a
        # step that paused.
        self.result = context.values
        self.outcome: Outcome = "finished"  # Until something stops the run.
        self.failure: Failure | None = None
        self.call: OpenCall | None = None  # If a node called this graph, the record of that.

    @classmethod
    def start(cls, context: RunContext, input: Any) -> "Execution":
        """Prepare step 0, in which the node START writes a copy of the input."""
        execution = cls(context)
        if not context.is_subgraph and (caller := running_task()):
            nodes = tuple(context.program.wiring.names)
            execution.call = caller.start_call(GraphCall(name="graph", nodes=nodes))
        send = Send(START, snapshot(input))
        execution.due = [RunningTask(context, context.program.actions[START], send)]
        return execution

    def steps(self) -> Iterator[Step]:
        """Take steps until no node is due, a node pauses or fails, or the limit is reached."""
        event_loop = self.context.event_loop  # It is closed if the caller cancels the run.
        try:
            while self.due and len(self.history) <= self.last_step and not event_loop.closed:
                run_concurrently(self.due)  # This calls `RunningTask.run` on each task.
                step = self.apply_writes()
                self.history.append(step)
                yield step
                if not step.applied:
                    return
                self.due = self.tasks_after(step)
            used_every_step = len(self.history) > self.last_step
            if self.due or (used_every_step and self.context.limit.is_recursion_limit):
                self.outcome = "step_limit"
        finally:
            if not self.context.is_subgraph:
                event_loop.close()
            if self.call and self.history:
                self.call.end_with_run(self.record())

    def apply_writes(self) -> Step:
        """Apply all the writes of a step together, or none if the run stops in this step."""
        context, recorder, number = self.context, self.context.recorder, len(self.history)
        tasks = tuple([task.record for task in self.due])
        writes = tasks[0].writes if len(tasks) == 1 else _writes_of(tasks)
        for task in tasks:
            if task.pause or task.failure:
                self.stop_at(task)
        in_place = recorder.changed_in_place(number, writes)
        edits, context.edits = context.edits, None
        validated = self.merge_updates(edits) if self.outcome in ("finished", "paused") else None
        if self.outcome != "finished":
            changes = recorder.changes_without_writes(number)
            return Step(tasks, applied=False, changes=changes, in_place=in_place, edits=edits)

        context.values = self.result
        appending = context.appending_keys if len(tasks) == 1 and not edits else ()
        changes, appended = recorder.changes(number, context.values, writes, appending)
        return Step(
            tasks,
            applied=True,
            changes=changes,
            in_place=in_place,
            edits=edits,
            validated=validated,
            appended=appended,
        )

    def merge_updates(self, edits: Values | None) -> StoredValues | None:
        """Make `result` the state after the step. Return the values that pydantic converted."""
        context, state_class = self.context, self.context.program.state_class
        updates = [(task.name, task.update) for task in self.due]
        validated = None
        try:
            merged = state_class.merge(context.values, updates, edits)
            if state_class.is_model:
                instance = state_class.validate(merged, updates)
                validated = validated_values(instance, merged, context.recorder)
            self.result = merged
        except Exception as error:
            # A graph that paused inside another graph's node stays paused. As on LangGraph, it
            # fails when it is resumed. Any other run fails now.
            if self.outcome == "finished" or not current_task.get():
                self.outcome, self.failure = "failed", Failure.of(error)
        return validated

    def stop_at(self, task: Task) -> None:
        """Set the outcome for a task that paused or failed.

        If several tasks stop in one step, the first error decides the outcome. A pause decides it
        only if there is no error.
        """
        if self.outcome in ("failed", "step_limit"):
            return
        if task.pause:
            self.outcome = "paused"
        elif task.inner and task.inner.outcome == "step_limit":
            self.outcome = "step_limit"
        else:
            self.outcome = "failed"
            self.failure = (task.inner and task.inner.failure) or task.failure

    def tasks_after(self, step: Step) -> list[RunningTask]:
        """The nodes that the edges of a step lead to, and then a worker for each of its Sends."""
        context, actions = self.context, self.context.program.actions
        tasks = [RunningTask(context, actions[name]) for name in self.scheduler.due_after(step)]
        for task in self.due:
            for send in task.sends:
                tasks.append(RunningTask(context, actions[send.node], send))
        return tasks

    def finish(self, continuation: Continuation) -> Run:
        """Take the remaining steps, and return the record. `continuation` can resume or fork it."""
        for _ in self.steps():
            pass
        number, last = len(self.history) - 1, self.history[-1]
        self.history[-1] = self.context.recorder.with_final_changes(number, last)
        return self.record(continuation)

    def record(self, continuation: Continuation | None = None) -> Run:
        """Make the Run from the steps that were taken."""
        program = self.context.program
        last = self.history[-1]
        state = self.context.recorder.copy_of(with_defaults(program.state_class, self.result))
        if not self.context.is_subgraph:
            protect_from_later_notes([self.failure, *(task.failure for task in last.tasks)])
        due = [task.name for task in self.due if task.name != START]
        return Run(
            wiring=program.wiring,
            max_steps=self.context.limit.steps,
            history=tuple(self.history),
            outcome=self.outcome,
            failure=self.failure,
            last_state=state,
            observed=OBSERVED | {"reads"} if program.is_watched else OBSERVED,
            defaults=defaults_for(program.state_class, self.history[0]),
            pending=(*due, *sorted(self.scheduler.triggered)),
            waiting=self.scheduler.waiting(),
            id=new_run_id(),
            started_at=self.context.clock_time,
            continuation=continuation,
        )


def _writes_of(tasks: tuple[Task, ...]) -> StoredValues:
    return {key: value for task in tasks for key, value in task.writes.items()}
