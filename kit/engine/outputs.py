"""What `invoke` returns and `stream` yields: the steps of an execution, in LangGraph's forms."""

from collections.abc import Iterator

from kit.engine.context import current_turn, interrupt
from kit.engine.record import Interrupt, Task
from kit.engine.rerun import resumed
from kit.engine.runtime import Execution
from kit.engine.schema import Values
from kit.text.names import START


def final_state(execution: Execution) -> Values | None:
    """The keys that were given or written, with any questions; or None, if there are neither."""
    *_, last = execution.steps()
    execution.raise_if_stopped()
    if execution.outcome == "paused" and current_turn.get():
        # A node invoked this graph, so the question goes up to the node's own run.
        paused = execution.record()
        return final_state(resumed(paused, interrupt(paused.question)))

    schema = execution.wiring.schema
    state = schema.select(execution.result)
    if questions := [question for task in last.tasks for question in _questions(task)]:
        return {**state, "__interrupt__": questions}
    writes = (task.writes for step in execution.history for task in step.tasks)
    return state if any(map(schema.select, writes)) else None


def each_update(execution: Execution) -> Iterator[Values]:
    for step in execution.steps():
        for task in step.tasks:
            if task.pause:
                yield {"__interrupt__": _questions(task)}
            elif task.node != START and (task.writes or not task.error):
                yield {task.node: task.update or None}
    execution.raise_if_stopped()


def each_state(execution: Execution) -> Iterator[Values]:
    schema = execution.wiring.schema
    for step in execution.steps():
        for task in step.tasks:
            if task.pause:
                before = schema.select(execution.values, private=True)
                yield {**before, "__interrupt__": _questions(task)}
        if execution.outcome in ("finished", "paused") and any(task.writes for task in step.tasks):
            yield schema.select(execution.result, private=True)
    execution.raise_if_stopped()


def _questions(task: Task) -> tuple[Interrupt, ...]:
    """What a task asks. A subgraph may ask several things."""
    if task.inner and task.inner.outcome == "paused":
        return tuple(each for inner in task.inner.history[-1].tasks for each in _questions(inner))
    return (task.pause,) if task.pause else ()
