"""What a page shows at one time: a run with its pause, or the reason why there is no run."""

import json
from typing import NamedTuple

from kit.record.calls import ModelCall
from kit.record.run import Run
from kit.record.steps import Interrupt
from kit.record.stored import Values
from kit.text.translation import tr
from kit.text.values import format_in_full, format_value
from kit.view.page.review import Action, review_in
from kit.view.page.source import takes_answer_as_truth
from kit.view.page.value_table import ValueTable
from kit.view.picture.nested_steps import flatten_steps
from kit.view.picture.result_line import ResultLine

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
        calls = self.run.calls if self.run else ()
        return any(isinstance(call, ModelCall) and call.is_live for call in calls)


def open_pause(run: Run) -> Interrupt | None:
    """The question that the next answer goes to. A pause between two nodes has none."""
    return next((task.pause for task in run.asking), None)


def describe_pause(turn: Turn, table: ValueTable) -> Values:
    """Say whether a node waits for an answer, and which answer led to this run."""
    pause = open_pause(turn.run) if turn.run else None
    question, review = (pause.value, review_in(pause)) if pause else (None, None)
    is_long = len(format_in_full(question, 2 * _SHORT_QUESTION)) > _SHORT_QUESTION
    return {
        "isAsking": pause is not None,
        "question": table.describe(question) if is_long else None,
        "review": review and list(map(_describe_action, review.actions)),
        "answered": _describe_answer(turn),
    }


def _describe_action(action: Action) -> Values:
    args = json.dumps(action.args, indent=2, ensure_ascii=False, default=str)
    return action._asdict() | {"args": args.encode(errors="backslashreplace").decode()}


def _describe_answer(turn: Turn) -> str:
    if not (turn.run and turn.paused and turn.paused.run):
        return ""
    if open_pause(turn.paused.run) is None:
        return tr("You let the run continue.")
    answer = format_value(turn.answer, 120)
    if not isinstance(turn.answer, str):
        return tr("You answered {answer}.", answer=answer)
    if turn.answer and _counts_as_true(turn.answer, turn.paused.run, turn.run):
        return tr(
            "You answered with the text {answer}. The code tests only whether the answer is "
            "true, and any text that is not empty counts as true.",
            answer=answer,
        )
    return tr("You answered with the text {answer}.", answer=answer)


def _counts_as_true(answer: str, paused: Run, resumed: Run) -> bool:
    asker, within = paused.asking[0], paused
    while asker.inner and open_pause(asker.inner):
        within = asker.inner
        asker = within.asking[0]
    keys = [
        key
        for nested in flatten_steps(resumed)
        for task in nested.step.tasks
        if task.node == asker.node
        for key, value in task.writes.items()
        if type(value) is str and value == answer
    ]
    return takes_answer_as_truth(within.wiring.nodes[asker.node].code, resumed.wiring, keys)
