"""A graph as a node: one step of its parent, with a run of its own inside."""

from typing import Any

from kit.engine.context import GraphInterrupt
from kit.engine.rerun import resumed
from kit.engine.runtime import Execution
from kit.engine.schema import Values, as_update
from kit.engine.snapshot import snapshot
from kit.engine.turn import Turn
from kit.engine.wiring import Wiring


def delegate(turn: Turn, subgraph: Wiring, state: Any) -> Values:
    """Run the subgraph, or carry it on after a pause, and return its whole final state."""
    parent = turn.execution
    if turn.inner is None or turn.inner.outcome == "paused":
        if turn.inner:
            execution = resumed(turn.inner, turn.answers[-1], parent)
        else:
            given = subgraph.schema.select(as_update(state) or {})
            execution = Execution(subgraph, parent.limit, parent).start(given)
        turn.inner = execution.finish()
        execution.raise_if_stopped()
    if turn.inner.outcome == "paused":
        raise GraphInterrupt(turn.inner.question)

    # A router after the subgraph may ask too. It gets the answers that were not used inside.
    tasks = [task for step in turn.inner.history for task in step.tasks]
    turn.questions = sum(len(task.resumed_with) for task in tasks)
    return snapshot(subgraph.schema.select(turn.inner._values))
