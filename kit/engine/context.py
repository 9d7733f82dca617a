"""What a node can ask of the run that it is in."""

from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from kit.engine.snapshot import snapshot

if TYPE_CHECKING:
    from kit.engine.turn import Turn

current_turn: ContextVar["Turn | None"] = ContextVar("current_turn", default=None)


class GraphInterrupt(Exception):
    """How `interrupt` leaves a node. As on LangGraph, `except Exception` would swallow it."""


def interrupt(value: Any) -> Any:
    """Pause the run and ask `value`. When the run is resumed, return the answer.

    The node then starts again from its first line, so all that it did before is done twice.
    """
    turn = current_turn.get()
    if turn is None:
        raise RuntimeError("interrupt() works only in a node of a running graph: use graph.run.")
    turn.questions += 1
    if turn.questions > len(turn.answers):
        raise GraphInterrupt(value)
    return snapshot(turn.answers[turn.questions - 1])


def note(kind: str, value: Any = None) -> None:
    """Add a note to the record of the node or router at work. Outside a run, do nothing."""
    if turn := current_turn.get():
        turn.note(kind, snapshot(value))
