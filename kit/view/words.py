"""A run's result, an error and an edge, in the words that a picture shows."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import ValidationError

from kit.diagnosis.brief import cut, plain, without_addresses
from kit.engine.names import listed, spoken
from kit.engine.record import Run, path_of
from kit.engine.wiring import Edge


class Result(NamedTuple):
    """The result line."""

    outcome: str  # A run's, or "refused" where there is no run.
    path: str = ""
    facts: tuple[str, ...] = ()
    detail: str = ""

    @property
    def line(self) -> str:
        return " · ".join(filter(None, [self.path, *self.facts]))

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.line, self.detail]))


def result_of(run: Run, keys: Sequence[str] = ("status",)) -> Result:
    """The path, and then the values of `keys`, or else why the run did not finish."""
    path = path_of(run)
    if run.outcome == "finished":
        state = run.state
        facts = tuple(f"{key}: {plain(state[key], 120)}" for key in keys if key in state)
        return Result(run.outcome, path, facts)
    if run.outcome == "step_limit":
        detail = f"The run was stopped at max_steps={run.max_steps}, with work still to do."
    elif run.error:
        detail = _failure(run, run.error)
    else:
        asking = next(task.node for task in run.history[-1].tasks if task.pause)
        detail = f"{asking!r} asks: {plain(run.question, 300)}"
    return Result(run.outcome, path, (run.outcome,), detail)


def _failure(run: Run, error: Exception) -> str:
    step = run.history[-1]
    if not any(task.error for task in step.tasks):
        return f"The writes of {listed(step.nodes)} were refused. {told(error)}"
    places = [note for note in getattr(error, "__notes__", []) if note.startswith("Raised in")]
    return " ".join([told(error), *places[:1]])


def told(error: BaseException) -> str:
    """An error in a sentence or two."""
    if isinstance(error, ValidationError):  # Its own text names the version of pydantic.
        faults = [": ".join([*map(str, each["loc"]), each["msg"]]) for each in error.errors()]
        message = f"{error.title}: {'; '.join(faults)}"
    else:
        message = str(error)
        if isinstance(error, KeyError) and message.endswith(('."', '?"')):
            message = message[1:-1]  # A KeyError puts even a sentence in quotes.
    text = cut(without_addresses(f"{type(error).__name__}: {message}".rstrip(": \n")), 500)
    return text if text.endswith((".", "?", "!", "…")) else f"{text}."


def edge_text(edge: Edge) -> str:
    arrow = f"{spoken(edge.source)} → {spoken(edge.target)}"
    return f"{arrow} ({edge.label})" if edge.label else arrow
