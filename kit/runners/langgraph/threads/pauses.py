"""The earlier attempts of a saved task, and the pauses that a saved turn went on from."""

from collections.abc import Iterator
from dataclasses import replace

from kit.record.steps import Interrupt, Pause, Send, Task
from kit.record.stored import peek
from kit.runners.langgraph.internals import RESUME
from kit.runners.langgraph.threads.checkpoint import Checkpoint, is_key
from kit.runners.langgraph.threads.saved import SavedStep, SavedTask
from kit.runners.langgraph.threads.ways import targets_in

_NOT_STORED = Interrupt(None)  # Of a task's questions, only the last is kept.


def answered_by(task: SavedTask) -> list[Pause]:
    """Each answer that the task, or a graph inside it, was given. Their steps are not set."""
    pauses = [
        replace(pause, node=task.node)
        for turn in task.graphs
        for step in turn.steps
        for inner in step.tasks
        for pause in answered_by(inner)
    ]
    for number, answer in enumerate(task.answers, 1):
        is_stored = task.question and task.is_answered and number == len(task.answers)
        question = task.question if is_stored and task.question else _NOT_STORED
        pauses.append(Pause(0, task.node, question.value, answer, Interrupt(question.value)))
    return pauses


def earlier_attempts(saved: SavedTask, last: Task, given_up: list[SavedTask]) -> tuple[Task, ...]:
    """The starts before the last one. Of several that failed, only the last error is stored."""
    attempts = []
    blank = Task(node=last.node, began=0.0, ended=0.0, writes={}, edges=(), send=last.send)
    for each in given_up:
        if each.node == saved.node and each.is_asking and not each.send:
            attempts.append(blank._replace(pause=each.question))
        elif each.node == saved.node and each.failure and not each.send:
            attempts.append(blank._replace(failure=each.failure))
    if saved.failure and not last.failure:
        attempts.append(blank._replace(failure=saved.failure))
    for number, pause in enumerate(answered_by(saved)):
        answers = tuple(saved.answers[:number])
        attempts.append(blank._replace(pause=Interrupt(pause.question), resumed_with=answers))
    return tuple(attempts)


def pauses_before(step: SavedStep, number: int, previous: Checkpoint) -> Iterator[Pause]:
    """What the caller sent after the step before this one, which had ended in `previous`."""
    start = step.start
    assert start is not None
    was_resumed = step.end is not None and step.end.was_resumed_since(previous)
    if step.end and not (was_resumed or start.commands) and start is previous:
        return  # The usual step, which follows the one before it with no stop.
    for task in step.given_up:
        if task.question and task.is_asking:
            yield Pause(number, task.node, task.question.value)
    pauses = [replace(each, step=number) for task in step.tasks for each in answered_by(task)]
    sent = [value for channel, value in start.commands if channel == RESUME]
    if sent and not pauses:  # No question took this answer.
        pauses.append(Pause(number, None, answer=sent[-1]))

    update = {key: peek(value) for key, value in start.commands if is_key(key)}
    goto = _jumps(start, previous)
    has_failed = any(task.failure for task in step.tasks + step.given_up)
    if not pauses and (update or goto or (was_resumed and not (has_failed or step.given_up))):
        pauses.append(Pause(number, None))
    if pauses:
        yield replace(pauses[0], goto=goto, update=update or None)
        yield from pauses[1:]


def open_questions(tasks: list[SavedTask]) -> tuple[Pause, ...]:
    asking = [task for task in tasks if task.is_asking]
    return tuple(Pause(0, task.node, task.question.value) for task in asking if task.question)


def _jumps(start: Checkpoint, previous: Checkpoint) -> tuple[str | Send, ...]:
    """The nodes that the caller started, with a Command or by an edit in another node's name."""
    nodes, sends = start.due()
    asked = {each.node for each in targets_in(start.commands)}
    known = {*previous.due_nodes(with_commands=False)} - asked
    return (*(n for n in nodes if n not in known), *(s for s in sends if s.node not in known))
