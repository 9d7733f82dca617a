"""Collect the supersteps of one run of a workflow, and make its `Run`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from time import perf_counter, time
from typing import Any

from agent_framework import Workflow, WorkflowConvergenceException, WorkflowMessage

from kit.record.failure import Failure
from kit.record.notes import JoinedOldMessages, Overwrote, SharedMessageChanged
from kit.record.run import Fact, Outcome, Run, new_run_id
from kit.record.snapshot import SCALARS, is_same
from kit.record.steps import Step, Task
from kit.record.stored import Values
from kit.record.wiring import Barrier
from kit.runners.agent_framework.routing import MessageLog
from kit.runners.agent_framework.task_log import TaskLog
from kit.runners.agent_framework.values import recorded
from kit.runners.agent_framework.wiring import INPUT, OUTPUTS, plan_of
from kit.text.names import START

_OBSERVED: frozenset[Fact] = frozenset(
    ["answers", "before", "calls", "limit", "messages", "questions", "reads", "steps", "times"]
)
# Neither of these can happen: the shared state copies each value, and takes any key.
_OBSERVED |= frozenset[Fact](["changes_in_place", "dropped_keys"])


@dataclass(eq=False)
class Superstep:
    """The tasks of one superstep, and what they share."""

    tasks: list[TaskLog] = field(default_factory=list)
    changes: Values = field(default_factory=dict)
    outputs: list[Any] = field(default_factory=list)
    # For each key, the task that wrote it last, and then the tasks that have read that value.
    knowing: dict[str, list[TaskLog]] = field(default_factory=dict)
    holders: dict[int, list[TaskLog]] = field(default_factory=dict)  # By the id of what they got.
    changed_by: dict[int, TaskLog] = field(default_factory=dict)
    is_open: bool = True

    def read(self, task: TaskLog, key: str) -> None:
        self.knowing.get(key, []).append(task)

    def write(self, task: TaskLog, key: str, value: Any) -> None:
        """A read sees the writes of its own superstep, so a task that read first loses nothing."""
        name, value, knowing = _own_name(key), recorded(value), self.knowing.get(key, [task])
        is_unseen = task not in knowing and knowing[0].node is not task.node
        if is_unseen and not is_same(value, self.changes[name]):
            task.note(Overwrote(key, knowing[0].node.name))
        task.writes[name] = self.changes[name] = value
        self.knowing[key] = [task]

    def check_message(self, task: TaskLog, message: MessageLog) -> None:
        """The task has ended. Is the object that it got still as it was sent?"""
        data = message.live.data
        if type(data) not in SCALARS:
            self.holders.setdefault(id(data), []).append(task)
            if id(data) not in self.changed_by and not is_same(recorded(data), message.value):
                self.changed_by[id(data)] = task

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            for task in self.tasks:
                task.close()
            for shared, task in self.changed_by.items():
                if others := [each.node.name for each in self.holders[shared] if each is not task]:
                    task.note(SharedMessageChanged(tuple(others)))


class RunLog:
    """One run of a workflow, from its input and through all its pauses."""

    def __init__(self, workflow: Workflow, input: Any, outer: "RunLog | None" = None) -> None:
        self.workflow = workflow
        self.wiring, self._routes = plan_of(workflow)
        self.context, self.state = workflow._runner.context, workflow._runner.state
        self.secrets: set[str] = outer.secrets if outer else set()
        self.zero: float = outer.zero if outer else perf_counter()
        self.writes_back: bool = outer.writes_back if outer else True
        self.steps = [Superstep()]
        self.sent: dict[int, MessageLog] = {}  # By the id of the framework's message.
        self.inner: dict[TaskLog, RunLog] = {}
        self.error: Exception | None = None
        self._started_at, self._began = time(), self.now()
        self._input, self._before = recorded(input), self._shared_state()

    @property
    def step(self) -> Superstep:
        return self.steps[-1]

    @property
    def tasks(self) -> Iterator[TaskLog]:
        return (task for step in self.steps for task in step.tasks)

    @property
    def is_at_limit(self) -> bool:
        return isinstance(self.error, WorkflowConvergenceException)

    def now(self) -> float:
        return perf_counter() - self.zero

    def start_step(self) -> None:
        self.step.close()
        self.steps.append(Superstep())

    def start_task(self, executor_id: str) -> TaskLog:
        task = TaskLog(self.wiring.nodes[executor_id], self.now())
        self.step.tasks.append(task)
        return task

    def send(self, task: TaskLog, message: WorkflowMessage) -> None:
        self.sent[id(message)] = log = MessageLog.along(self._routes[task.node.name], message)
        task.sent.append(log)

    def join(self, task: TaskLog, group_id: str, messages: list[WorkflowMessage]) -> None:
        """A fan-in has started the task with these messages."""
        old = [each.source_id for each in messages if id(each) not in self.sent]
        if old:
            task.note(JoinedOldMessages(tuple(dict.fromkeys(old))))
        for message in filter(None, map(self.sent.get, map(id, messages))):
            message.passages[group_id].arrive(task.node.name)

    def log_inside(self, task: TaskLog, workflow: Workflow, input: Any) -> "RunLog":
        """The log of a sub-workflow. One that goes on after a pause moves to the later task."""
        earlier = [each for each, log in self.inner.items() if log.workflow is workflow]
        goes_on = input is None and earlier
        log = self.inner.pop(earlier[-1]) if goes_on else RunLog(workflow, input, self)
        self.inner[task] = log
        return log

    def close_question(self, request_id: str) -> None:
        for task in self.tasks:
            task.questions.pop(request_id, None)

    def as_run(self, max_steps: int | None = None, **fields: Any) -> Run:
        """The record so far. `fields` are those of the Run that only the runner knows."""
        self.step.close()
        outcome = self._outcome()
        failure = self._failure() if outcome == "failed" else None
        steps = [self._as_step(step) for step in self.steps if step.tasks]
        outputs = [output for step in self.steps for output in step.outputs]
        first = {INPUT: self._input, OUTPUTS: []}
        edges = self.wiring.nodes[START].edges
        start = Task(START, self._began, self._began, {INPUT: self._input}, edges)
        return Run(
            wiring=self.wiring,
            max_steps=max_steps or self.workflow.max_iterations,
            history=(Step((start,), True, first | self._before), *steps),
            outcome=outcome,
            failure=failure,
            last_state=first | {OUTPUTS: outputs} | self._shared_state(),
            observed=_OBSERVED,
            pending=() if outcome == "finished" else self._pending(steps, failure),
            waiting=self._waiting(steps),
            id=new_run_id(),
            started_at=self._started_at,
            before=self._before,
            secrets=frozenset(self.secrets),
            **fields,
        )

    def _as_step(self, step: Superstep) -> Step:
        inner = {task: self.inner[task].as_run() for task in step.tasks if task in self.inner}
        tasks = tuple(task.as_task(inner.get(task)) for task in step.tasks)
        if self.error and any(task.failure and not task.failure.router for task in tasks):
            return Step(tasks, False, {})
        appended = {OUTPUTS: [*step.outputs]} if step.outputs else None
        return Step(tasks, True, {**step.changes}, appended=appended)

    def _outcome(self) -> Outcome:
        if self.error:
            return "step_limit" if self.is_at_limit else "failed"
        return "paused" if any(task.questions for task in self.tasks) else "finished"

    def _failure(self) -> Failure:
        assert self.error
        failures = (task.failure for task in self.tasks if task.failure)
        return next((f for f in failures if f.exception is self.error), Failure.of(self.error))

    def _pending(self, steps: list[Step], failure: Failure | None) -> tuple[str, ...]:
        if failure:
            return (failure.node,) if failure.node else ()
        tasks = [task for step in steps for task in step.tasks]
        if not self.error:
            return tuple(dict.fromkeys(task.node for task in tasks if task.pause))
        due = [e.target for task in tasks for each in task.messages for e in each.edges("stopped")]
        # To drop a message that has no edge takes a superstep too.
        return tuple(dict.fromkeys(due or (steps[-1].nodes if steps else ())))

    def _waiting(self, steps: list[Step]) -> dict[Barrier, frozenset[str]]:
        if not self.wiring.barriers:
            return {}
        messages = (each for step in steps for task in step.tasks for each in task.messages)
        held = {(e.source, e.target) for each in messages for e in each.edges("waiting")}
        came = {
            barrier: frozenset(each for each in barrier.sources if (each, barrier.target) in held)
            for barrier in self.wiring.barriers
        }
        return {barrier: sources for barrier, sources in came.items() if sources}

    def _shared_state(self) -> Values:
        """The framework keeps its own values there too, under keys that begin with `_`."""
        state = self.state.export_state()
        return {_own_name(key): recorded(state[key]) for key in state if f"{key}"[:1] != "_"}


def _own_name(key: str) -> str:
    return f"{key} (state)" if key in (INPUT, OUTPUTS) else f"{key}"
