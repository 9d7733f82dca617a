"""What a page shows at one time: a run with its pause, or the reason why there is no run."""

from typing import NamedTuple

from kit.record.notes import ModelCall
from kit.record.run import Run
from kit.record.stored import Values
from kit.text.values import format_in_full, format_value
from kit.view.page.value_table import ValueTable
from kit.view.picture.nested_steps import flatten_steps
from kit.view.picture.result_line import ResultLine, asking_node

_SHORT_QUESTION = 160  # Characters. The result line may cut a longer one.


class Turn(NamedTuple):
    """A run and its result line. If no run could start, the line says why and `run` is None."""

    result: ResultLine
    run: Run | None = None
    paused: "Turn | None" = None  # The paused turn that this one continues.
    answer: object = None  # What that pause was given.

    @property
    def seconds(self) -> float:
        return self.run.history[-1].ended if self.run else 0

    @property
    def called_a_model(self) -> bool:
        nested_steps = flatten_steps(self.run) if self.run else ()
        return any(task.noted(ModelCall) for each in nested_steps for task in each.step.tasks)


def describe_pause(turn: Turn, table: ValueTable) -> Values:
    """Say whether a node waits for an answer, and which answer led to this run."""
    run = turn.run
    is_asking = run is not None and asking_node(run) is not None
    question = run.question if run else None
    is_long = len(format_in_full(question, 2 * _SHORT_QUESTION)) > _SHORT_QUESTION
    return {
        "isAsking": is_asking,
        "question": table.describe(question) if is_long else None,
        "answered": _describe_answer(turn),
    }


def _describe_answer(turn: Turn) -> str:
    if not (turn.paused and turn.paused.run):
        return ""
    if asking_node(turn.paused.run) is None:
        return "You let the run continue."
    answer = format_value(turn.answer, 120)
    if isinstance(turn.answer, str) and turn.answer:
        return f"You answered with the text {answer}. In an `if`, this text counts as true."
    return f"You answered {answer}."
