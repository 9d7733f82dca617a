"""Describe the result of a run in the line of text that stands under its picture."""

from collections.abc import Sequence
from typing import NamedTuple

from kit.record.failure import Failure
from kit.record.run import Run, path_of
from kit.record.wiring import Edge
from kit.text.errors import format_failure, raised_in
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
    elif run.failure:
        detail = _describe_failure(run, run.failure)
    else:
        asking = next(task.node for task in run.history[-1].tasks if task.pause)
        detail = f"{asking!r} asks: {format_unquoted(run.question, 300)}"
    return ResultLine(run.outcome, path, (run.outcome,), detail)


def _describe_failure(run: Run, failure: Failure) -> str:
    """Say what the error was, and which node raised it or whose writes were refused."""
    error = format_failure(failure.kind, failure.message)
    if failure.node:
        return f"{error} {raised_in(failure.node, failure.router)}"
    return f"The writes of {join_names(run.history[-1].nodes)} were refused. {error}"


def edge_text(edge: Edge) -> str:
    """Write an edge as `a → b (label)`."""
    arrow = f"{display_name(edge.source)} → {display_name(edge.target)}"
    return f"{arrow} ({edge.label})" if edge.label else arrow
