"""What `invoke` returns or raises and what `stream` yields, in the forms that LangGraph uses."""

from collections.abc import Iterator

from kit.engine.context import RunContext
from kit.engine.interrupt import interrupt
from kit.engine.loop import Execution
from kit.engine.resume import resumed
from kit.engine.support.errors import GraphRecursionError
from kit.record.run import path_of
from kit.record.steps import Interrupt, Task
from kit.record.stored import Values
from kit.rules.error_notes import protect_from_later_notes
from kit.rules.running import current_task
from kit.text.names import START
from kit.text.translation import tr


def final_state(execution: Execution) -> Values | None:
    """The keys that were given or written, with any questions. None if there are neither."""
    *_, last = execution.steps()
    raise_if_stopped(execution)
    program = execution.context.program
    if execution.outcome == "paused" and current_task.get():
        # A node invoked this graph, so the question goes up to the node's own run.
        paused = execution.record()
        again = resumed(
            RunContext(program, execution.context.limit), paused, interrupt(paused.question)
        )
        again.call = execution.call
        return final_state(again)

    state = program.state_class.select(execution.result)
    if questions := [question for task in last.tasks for question in _questions(task)]:
        return {**state, "__interrupt__": questions}
    writes = (task.writes for step in execution.history for task in step.tasks)
    return state if any(map(program.state_class.select, writes)) else None


def each_update(execution: Execution) -> Iterator[Values]:
    """Yield `{node: update}` for each task."""
    for step in execution.steps():
        for task in step.tasks:
            if task.pause:
                yield {"__interrupt__": _questions(task)}
            elif task.node != START and (task.writes or not task.failure):
                yield {task.node: task.update or None}
    raise_if_stopped(execution)


def each_state(execution: Execution) -> Iterator[Values]:
    """Yield the whole state after each step that writes."""
    state_class = execution.context.program.state_class
    for step in execution.steps():
        for task in step.tasks:
            if task.pause:
                before = state_class.select(execution.context.values, private=True)
                yield {**before, "__interrupt__": _questions(task)}
        if execution.outcome in ("finished", "paused") and any(task.writes for task in step.tasks):
            yield state_class.select(execution.result, private=True)
    raise_if_stopped(execution)


def raise_if_stopped(execution: Execution) -> None:
    """Raise the error of a run that failed, or GraphRecursionError at the step limit."""
    if execution.failure:
        # If a node called this graph, that node's run still has to add a note to the error.
        if current_task.get() is None:
            protect_from_later_notes([execution.failure])
        raise execution.failure.error
    if execution.outcome != "step_limit":
        return
    for task in execution.history[-1].tasks:
        if task.error:  # It is a subgraph that reached the limit.
            raise task.error
    raise GraphRecursionError(
        tr(
            "Recursion limit of {limit} reached: {path}. If this is a loop, add a condition that "
            "ends it. If the path should be this long, pass config={{'recursion_limit': n}}, "
            "where n is the number of steps plus one.",
            limit=execution.context.limit.steps,
            path=path_of(execution.record(), 10),
        )
    )


def _questions(task: Task) -> tuple[Interrupt, ...]:
    """What a task asks. A subgraph may ask several things."""
    if task.inner and task.inner.outcome == "paused":
        return tuple(each for inner in task.inner.history[-1].tasks for each in _questions(inner))
    return (task.pause,) if task.pause else ()
