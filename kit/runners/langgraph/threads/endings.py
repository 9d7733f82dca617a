"""How a saved turn ended. A thread stores errors and questions, but no other reason to stop."""

from dataclasses import replace
from typing import Any

from kit.record.calls import ToolCall, ToolCommand
from kit.record.failure import Failure
from kit.record.notes import Handoff
from kit.record.run import Outcome, Run
from kit.record.steps import Step, Task
from kit.record.stored import restore
from kit.runners.langgraph.threads.calls import calls_in
from kit.runners.langgraph.writes import is_error_edge
from kit.text.translation import tr, tr_later

_WRITES_NOT_APPLIED = tr_later(
    "The thread has the writes of this step, but not the error that followed them"
)


def outcome_within(last: Step) -> tuple[Outcome, Failure | None]:
    """The outcome of a turn that stopped in the middle of this step."""
    failures = [
        (task.inner and task.inner.failure) or task.failure
        for task in last.tasks
        if task.failure and not any(map(is_error_edge, task.edges))
    ]
    if failures:
        first = min(failures, key=lambda each: each.kind == "CancelledError")
        return ("step_limit", None) if first.kind == "GraphRecursionError" else ("failed", first)
    if any(task.pause for task in last.tasks):
        return "paused", None
    if all(task.writes or task.edges for task in last.tasks):
        return "failed", Failure("Not stored", tr(_WRITES_NOT_APPLIED))
    return "step_limit", None


def pauses_between(app: Any, ran: list[str], due: list[str]) -> bool:
    """Does the app's `interrupt_after` or `interrupt_before` stop it here?"""
    before, after = app.interrupt_before_nodes, app.interrupt_after_nodes
    return "*" in (before, after) or bool({*before} & {*due} or {*after} & {*ran})


def left_for_parent(inner: Run, handoff: Handoff) -> Run:
    """A subgraph that stopped early while its parent went on has left by `Command.PARENT`."""
    *history, last = inner.history
    if last.applied:  # The task that left has stored nothing.
        history.append(last)
        tasks = (Task(name, 0.0, 0.0, writes={}, edges=()) for name in inner.pending)
        last = Step(tuple(tasks), applied=False, changes={})
    unfinished = [task for task in last.tasks if not (task.writes or task.edges)]
    ended = (
        _handing_off(task, handoff, inner)
        if len(unfinished) == 1 and task is unfinished[0]
        else task._replace(pause=None, edges=())
        for task in last.tasks
    )
    history.append(last._replace(tasks=tuple(ended), applied=True))
    return replace(
        inner, history=tuple(history), outcome="finished", failure=None, pending=(), waiting={}
    )


def _handing_off(task: Task, handoff: Handoff, inner: Run) -> Task:
    """The task that left. If it ran a tool, then that tool's result was the Command."""
    calls = calls_in(handoff.writes, inner.last_state, task.node)
    if len(calls) == 1 and isinstance(calls[0], ToolCall):
        command = ToolCommand(restore(handoff.writes), handoff.goto, to_parent=True)
        calls = (replace(calls[0], output=command),)
    return task._replace(pause=None, notes=(handoff,), calls=task.calls or calls)
