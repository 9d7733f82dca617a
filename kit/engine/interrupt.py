"""How a node pauses the run that it is in."""

from typing import Any

from kit.rules.running import current_task
from kit.rules.stopping import GraphInterrupt
from kit.text.translation import tr


def interrupt(value: Any) -> Any:
    """Pause the run and ask `value`. When the run is resumed, return the answer.

    The node then starts again from its first line, so all that it did before is done twice.
    """
    task = current_task.get()
    if task is None:
        raise RuntimeError(
            tr("interrupt() works only in a node of a running graph: use graph.run.")
        )
    task.interrupt_calls += 1
    if task.interrupt_calls > len(task.resumed_with):
        raise GraphInterrupt(value)
    return task.take_answer(value)
