"""Work out how a LangGraph run ended, and what was still waiting."""

from collections.abc import Sequence
from typing import Any

from langgraph.errors import GraphBubbleUp, GraphInterrupt, GraphRecursionError, ParentCommand

from kit.record.failure import Failure
from kit.record.run import Outcome
from kit.record.steps import Step
from kit.record.wiring import Wiring
from kit.rules.scheduler import Scheduler
from kit.runners.langgraph.task_log import TaskLog
from kit.runners.langgraph.writes import is_error_edge


class StepLimitReached(GraphBubbleUp):
    """Stops a run at `max_steps`. LangGraph does not retry or store this kind of exception."""


def how_it_ended(
    logs: list[TaskLog], error: BaseException | None
) -> tuple[Outcome, Failure | None]:
    """How a call of `invoke` ended. Only the run of a subgraph ends in a GraphInterrupt."""
    if isinstance(error, StepLimitReached | GraphRecursionError):
        return "step_limit", None
    if isinstance(error, Exception) and not isinstance(error, GraphInterrupt | ParentCommand):
        failures = [(log.inner and log.inner.failure) or log.failure for log in logs]
        raised = [each for each in failures if each and each.exception is error]
        if not raised and (late := [log for log in logs if log.was_cancelled]):
            late[0].failure = Failure.of(error, late[0].node.name)  # It ran out of time.
            return "failed", late[0].failure
        return "failed", raised[0] if raised else Failure.of(error)
    is_paused = isinstance(error, GraphInterrupt) or any(log.pause for log in logs)
    return "paused" if is_paused else "finished", None


def left_waiting(wiring: Wiring, history: Sequence[Step]) -> dict[str, Any]:
    """The fields `pending` and `waiting` of the Run. The two engines schedule by the same rules."""
    scheduler = Scheduler(wiring)
    due: list[str] = []
    applied = [step for step in history if step.applied]
    can_wait = wiring.barriers or any(node.defer for node in wiring.nodes.values())
    for step in applied if can_wait else applied[-1:]:
        # An error handler ran in the same step as its node, so the edge to it starts nothing.
        tasks = [task for task in step.tasks if not any(map(is_error_edge, task.edges))]
        due = scheduler.due_after(step._replace(tasks=tuple(tasks)))
        due += [edge.target for edge in step.edges if edge.kind == "send"]
    return {"pending": (*due, *sorted(scheduler.triggered)), "waiting": scheduler.waiting()}
