"""Record which question took each answer. LangGraph itself matches them only by their order."""

import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from langgraph.types import Command, interrupt

from kit.record.run import Run
from kit.record.snapshot import is_same, snapshot
from kit.record.steps import Interrupt, Pause, Task
from kit.runners.langgraph.writes import goto_of, update_of


@dataclass(frozen=True)
class TakenAnswer:
    question: Any
    answer: Any
    pause_id: str  # Of the pause at which the task had stopped before.


_NOT_SEEN = object()

# While a run gets an answer, its tasks add to this list.
taken_answers: ContextVar[list[TakenAnswer] | None] = ContextVar("taken_answers", default=None)


class QuestionCounter:
    """Takes the place of a task's counter of questions, to see the value of each question.

    `interrupt` gives its value to nobody if it has an answer. But it always calls this counter.
    """

    def __init__(self, count: Callable[[], int]) -> None:
        self.count = count
        self.questions: dict[int, Any] = {}

    def __call__(self) -> int:
        number, caller = self.count(), sys._getframe(1)
        if caller.f_code is interrupt.__code__:
            self.questions[number] = snapshot(caller.f_locals["value"])
        return number


def watch_questions(scratchpad: Any) -> None:
    """Call this before a task starts."""
    counter = scratchpad.interrupt_counter
    if taken_answers.get() is not None and not isinstance(counter, QuestionCounter):
        object.__setattr__(scratchpad, "interrupt_counter", QuestionCounter(counter))


def report_taken_answers(scratchpad: Any, before: Task | None) -> None:
    """Call this after a task has ended. `before` is its attempt before this one."""
    taken, counter = taken_answers.get(), scratchpad.interrupt_counter
    if taken is None or not isinstance(counter, QuestionCounter):
        return
    pause = before.pause if before and before.pause else Interrupt(None)
    for number in range(len(before.resumed_with) if before else 0, len(scratchpad.resume)):
        if number in counter.questions:
            question, answer = counter.questions[number], scratchpad.resume[number]
            taken.append(TakenAnswer(question, answer, pause.id))
    if pause.id and scratchpad.call_counter():
        # A `@task` has a counter of its own, which is out of reach. It is taken to have asked the
        # question that was shown.
        taken.append(TakenAnswer(pause.value, _NOT_SEEN, pause.id))


def pauses_ended_by(input: Any, earlier: Run, taken: list[TakenAnswer]) -> list[Pause]:
    """What `input` did to the pauses of `earlier`."""
    command: Command[Any] = input if isinstance(input, Command) else Command()
    if earlier.outcome != "paused" and command.resume is None:
        return []
    step = sum(each.applied for each in earlier.history)
    tasks = earlier.history[-1].tasks
    waiting = {each.id: (task.node, each.value) for task in tasks for each in asked_by(task)}
    pauses = []
    for pause_id, answer in _answers_in(command, list(waiting)):
        node, question = waiting.get(pause_id, (None, None))
        took = None if command.resume is None else _taker(answer, pause_id, taken)
        pauses.append(Pause(step, node, question, snapshot(answer), took))
    first = replace(pauses[0], goto=goto_of(command), update=update_of(command))
    return [first, *(replace(each, is_sent_with_previous=True) for each in pauses[1:])]


def asked_by(task: Task) -> Iterator[Interrupt]:
    """A subgraph may ask several questions at once."""
    inner = task.inner.history[-1].tasks if task.pause and task.inner else ()
    inside = [each for part in inner for each in asked_by(part)]
    yield from inside or ([task.pause] if task.pause else [])


def open_pauses(state: Any) -> tuple[Pause, ...]:
    """The questions that wait in a thread's StateSnapshot."""
    return tuple(
        Pause(0, task.name, snapshot(asked.value))
        for task in state.tasks
        for asked in task.interrupts
        if task.result is None
    )


def _answers_in(command: Command[Any], ids: list[str]) -> Iterator[tuple[str, Any]]:
    """Each answer with the id of its pause. An answer without an id is for the first pause."""
    answers = command.resume
    if isinstance(answers, dict) and not answers.keys().isdisjoint(ids):
        yield from answers.items()
    else:
        yield ids[0] if ids else "", answers


def _taker(answer: Any, pause_id: str, taken: list[TakenAnswer]) -> Interrupt | None:
    fitting = [each for each in taken if is_same(each.answer, answer)]
    fitting.sort(key=lambda each: each.pause_id != pause_id)
    fitting += [each for each in taken if each.answer is _NOT_SEEN and each.pause_id == pause_id]
    return Interrupt(fitting[0].question) if fitting else None
