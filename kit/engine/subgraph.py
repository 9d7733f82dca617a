"""A graph as a node: one step of its parent, with a run of its own inside."""

from typing import Any

from kit.engine.context import GraphInterrupt
from kit.engine.errors import InvalidUpdateError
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
            given = subgraph.schema.select(_as_input(turn.node.name, state))
            execution = Execution(subgraph, parent.limit, parent).start(given)
        turn.inner = execution.finish()
        execution.raise_if_stopped()
    if turn.inner.outcome == "paused":
        raise GraphInterrupt(turn.inner.question)

    # A router after the subgraph may ask too. It gets the answers that were not used inside.
    tasks = [task for step in turn.inner.history for task in step.tasks]
    turn.questions = sum(len(task.resumed_with) for task in tasks)
    return snapshot(subgraph.schema.select(turn.inner._values))


def _as_input(name: str, state: Any) -> Values:
    values = as_update(state)
    if values is None:
        raise InvalidUpdateError(
            f"The subgraph {name!r} was sent {state!r}. Send it a dict of its state's keys."
        )
    return values
