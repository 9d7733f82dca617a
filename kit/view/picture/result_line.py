"""Describe the result of a run in the line of text that stands under its picture."""

from collections.abc import Sequence
from typing import NamedTuple

from kit.diagnosis.agents.error_rules import unstorable_values
from kit.diagnosis.agents.timeline import Timeline
from kit.record.address import Address, format_address
from kit.record.failure import Failure
from kit.record.run import Run, outcome_of, path_of
from kit.record.stored import peek
from kit.record.wiring import Edge
from kit.text.errors import format_failure, raised_in
from kit.text.messages import as_chat
from kit.text.names import display_name, join_names, join_sentences
from kit.text.translation import tr
from kit.text.values import format_end, format_unquoted
from kit.view.picture.usage import describe_usage


class ResultLine(NamedTuple):
    """The path of a run and short facts about its end. `detail` explains an early stop."""

    outcome: str  # That of `outcome_of`. Where there is no run, "refused" or "not_run".
    path: str = ""
    facts: tuple[str, ...] = ()
    detail: str = ""
    usage: str = ""  # The calls of models and tools, and the tokens.
    keys: tuple[str, ...] = ()  # The keys whose values were asked for.

    @property
    def line(self) -> str:
        return " · ".join(filter(None, [self.path, *self.facts]))

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.line, self.detail, self.usage]))


def describe_result(run: Run, keys: Sequence[str] = ("status",)) -> ResultLine:
    """Give the path, the reason for an early stop, and the values of `keys`."""
    state, outcome = run.last_state, outcome_of(run)
    facts = [] if outcome == "finished" else [outcome]
    if (own := run.wiring.schema.result_key) and tuple(keys) == ("status",):
        keys = [own]
    facts += [f"{key}: {_format_result(peek(state[key]))}" for key in keys if key in state]
    path = path_of(run) if "steps" in run.observed else tr("(the steps were not stored)")
    detail, usage = _describe_stop(run), describe_usage(run)
    return ResultLine(outcome, path, tuple(facts), detail, usage, tuple(keys))


def asking_node(run: Run) -> str | None:
    """The node that waits for an answer. A pause between two nodes has none."""
    return next((task.node for task in run.asking), None)


def _format_result(value: object) -> str:
    is_chat = isinstance(value, list) and any(map(as_chat, value[-1:]))
    return format_end(value, 120) if is_chat else format_unquoted(value, 120)


def _describe_stop(run: Run) -> str:
    outcome = outcome_of(run)
    due = join_names(run.pending) if run.pending else ""
    if outcome == "step_limit":
        return _describe_limit(run)
    if outcome == "stopped":
        stopped = tr("The run stopped, and the reason was not stored.")
        if due:
            stopped = tr(
                "The run stopped before {nodes}, and the reason was not stored.", nodes=due
            )
        causes = tr("It may have reached its step limit, been cancelled, or still be running.")
        return join_sentences(stopped, causes)
    if run.failure:
        return _describe_failure(run, run.failure)
    if (asking := asking_node(run)) is not None:
        return tr(
            "{node!r} asks: {question}", node=asking, question=format_unquoted(run.question, 300)
        )
    if outcome == "paused":
        return tr("The run paused before {nodes}.", nodes=due) if due else tr("The run paused.")
    return ""


def _describe_limit(run: Run, within: Address = ()) -> str:
    """Say whose limit it was, and from where it was counted if that is not the start."""
    for task in run.history[-1].tasks:
        if task.inner and task.inner.outcome == "step_limit":
            return _describe_limit(task.inner, (*within, task.node))
    limit = run.max_steps
    if within:
        subgraph = format_address(within)
        return tr(
            "The subgraph {subgraph!r} reached the step limit of {limit}, in its own steps.",
            subgraph=subgraph,
            limit=limit,
        )
    if run.history[-1].applied and not run.pending:
        sentence = tr(
            "The run reached its step limit of {limit}. "
            "No node was left to run, but LangGraph needs one more step to finish.",
            limit=limit,
        )
    else:
        sentence = tr(
            "The run reached its step limit of {limit}, with work still to do.", limit=limit
        )
    return join_sentences(sentence, _where_the_count_began(run) if len(run.steps) > limit else "")


def _where_the_count_began(run: Run) -> str:
    for number, step in reversed(list(enumerate(run.history))):
        if step.edits:
            return tr("The count began again at the fork after step {step}.", step=number)
        if any(task.resumed_with for task in step.tasks):
            return tr("The count began again when step {step} was resumed.", step=number)
    return tr("The count began again when the run was continued.")


def _describe_failure(run: Run, failure: Failure) -> str:
    """Say what the error was, and which node raised it or whose writes were refused."""
    error = format_failure(failure.kind, failure.message)
    if failure.node:
        return join_sentences(error, raised_in(failure.node, failure.router))
    # LangGraph stores a step while the next one runs, so the last step may not be the cause.
    if found := next(unstorable_values(Timeline(run)), None):
        refusal = tr("The checkpointer refused a value from {node!r}.", node=found.place)
        return join_sentences(refusal, error)
    if "answers" not in run.observed:  # A saved thread does not say that a write was refused.
        return error
    refusal = tr("The writes of {nodes} were refused.", nodes=join_names(run.history[-1].nodes))
    return join_sentences(refusal, error)


def edge_text(edge: Edge) -> str:
    """Write an edge as `a → b (label)`."""
    arrow = f"{display_name(edge.source)} → {display_name(edge.target)}"
    return f"{arrow} ({edge.label})" if edge.label else arrow
