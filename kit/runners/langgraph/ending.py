"""Work out from a run's steps what was still waiting when it stopped."""

from collections.abc import Sequence
from typing import Any

from kit.engine.scheduler import Scheduler
from kit.record.steps import Step
from kit.record.wiring import Wiring
from kit.runners.langgraph.writes import is_error_edge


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
