"""Describe the result of a run in the line of text that stands under its picture."""

from collections.abc import Sequence
from typing import NamedTuple

from kit.engine.record import Run, path_of
from kit.engine.wiring import Edge
from kit.text.errors import format_error
from kit.text.names import display_name, join_names
from kit.text.values import format_unquoted


class ResultLine(NamedTuple):
    """The path of a run and short facts about its end. `detail` explains an early stop."""

    outcome: str  # A run's, or "refused" where there is no run.
    path: str = ""
    facts: tuple[str, ...] = ()
    detail: str = ""

    @property
    def line(self) -> str:
        return " · ".join(filter(None, [self.path, *self.facts]))

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.line, self.detail]))


def describe_result(run: Run, keys: Sequence[str] = ("status",)) -> ResultLine:
    """Give the path, and then the values of `keys` or the reason why the run stopped."""
    path = path_of(run)
    if run.outcome == "finished":
        state = run.state
        facts = tuple(f"{key}: {format_unquoted(state[key], 120)}" for key in keys if key in state)
        return ResultLine(run.outcome, path, facts)
    if run.outcome == "step_limit":
        detail = f"The run was stopped at max_steps={run.max_steps}, with work still to do."
    elif run.error:
        detail = _describe_failure(run, run.error)
    else:
        asking = next(task.node for task in run.history[-1].tasks if task.pause)
        detail = f"{asking!r} asks: {format_unquoted(run.question, 300)}"
    return ResultLine(run.outcome, path, (run.outcome,), detail)


def _describe_failure(run: Run, error: Exception) -> str:
    """Say what the error was, and which node raised it or whose writes were refused."""
    step = run.history[-1]
    if not any(task.error for task in step.tasks):
        return f"The writes of {join_names(step.nodes)} were refused. {format_error(error)}"
    places = [note for note in getattr(error, "__notes__", []) if note.startswith("Raised in")]
    return " ".join([format_error(error), *places[:1]])


def edge_text(edge: Edge) -> str:
    """Write an edge as `a → b (label)`."""
    arrow = f"{display_name(edge.source)} → {display_name(edge.target)}"
    return f"{arrow} ({edge.label})" if edge.label else arrow
