"""Find out which tasks followed a checkpoint, and what is stored about each of them.

A checkpointer stores writes under the id of their task, without the name of the node. An id is
a hash of the checkpoint's id and of the name. So the names are found by making the ids again.
"""

import re
from ast import literal_eval
from contextlib import suppress
from typing import Any

from kit.record.failure import Failure
from kit.record.snapshot import is_same
from kit.record.steps import Interrupt
from kit.runners.langgraph import internals
from kit.runners.langgraph.internals import ERROR, GO_TO, HANDLED, INTERRUPT, JOIN, RESUME, RETURN
from kit.runners.langgraph.threads.checkpoint import Checkpoint
from kit.runners.langgraph.threads.saved import SavedTask
from kit.text.names import START


def tasks_after(checkpoint: Checkpoint) -> list[SavedTask]:
    """The tasks that were due, and their error handlers, in the order in which writes apply."""
    nodes, sends = checkpoint.due()
    tasks = [SavedTask(_id_of_node(checkpoint, node), node) for node in nodes]
    for number, send in enumerate(sends):
        task_id = _task_id(checkpoint, send.node, internals.SENT, str(number))
        tasks.append(SavedTask(task_id, send.node, send))
    known, handlers = {task.id for task in tasks}, []
    for task in tasks:
        if task.id not in checkpoint.writes and not task.send:
            task.id = _next_unknown_id(checkpoint, known) or task.id
        _read_writes(task, checkpoint)
        known.add(task.id)
        if task.failure and (handler := _handler_of(task, checkpoint)):
            _read_writes(handler, checkpoint)
            known.add(handler.id)
            task.handler = handler.node
            handlers.append(handler)
    return tasks + handlers


def _task_id(checkpoint: Checkpoint, node: str, *path: str, within: str = "") -> str:
    namespace = "|".join(filter(None, [within or checkpoint.namespace, node]))
    return internals.task_id(checkpoint.id, namespace, str(checkpoint.number + 1), node, *path)


def _namespace_of(task: SavedTask, checkpoint: Checkpoint) -> str:
    return "|".join(filter(None, [checkpoint.namespace, f"{task.node}:{task.id}"]))


def _id_of_node(checkpoint: Checkpoint, node: str) -> str:
    if node == START:
        return _task_id(checkpoint, node, internals.DUE, START)
    end = f":{node}"
    barriers = sorted(c for c in checkpoint.versions if c.endswith(end) and c.startswith(JOIN))
    return _task_id(checkpoint, node, internals.DUE, GO_TO + node, *barriers)


def _next_unknown_id(checkpoint: Checkpoint, known: set[str]) -> str | None:
    """A node's id depends on all its barriers, and the thread names only those that were reached.

    Writes come in the order of their nodes' names, which then shows whose they are.
    """
    for task_id, writes in checkpoint.writes.items():
        if task_id in known or RETURN in dict(writes):
            continue
        if not internals.is_id_of_caller(task_id, checkpoint.id, len(checkpoint.writes)):
            return task_id
    return None


def _handler_of(task: SavedTask, checkpoint: Checkpoint) -> SavedTask | None:
    if HANDLED not in dict(checkpoint.writes[task.id]):
        return None
    for name in internals.handler_names(task.node):
        path = internals.SENT, "node_error_handler", task.id
        task_id = _task_id(checkpoint, name, *path, within=_namespace_of(task, checkpoint))
        if task_id in checkpoint.writes:
            return SavedTask(task_id, name, is_handler=True)
    return None


def _read_writes(task: SavedTask, checkpoint: Checkpoint) -> None:
    for channel, value in checkpoint.writes.get(task.id, ()):
        if channel == ERROR:
            task.failure = _failure_from(value, task.node)
        elif channel == INTERRUPT:
            task.question = _question_from(value)
        elif channel == RESUME:
            task.answers = _as_list(value)
        elif channel != HANDLED:
            task.output.append((channel, value))
    if task.question:
        _read_answers(task, task.question, checkpoint)


def _read_answers(task: SavedTask, question: Interrupt, checkpoint: Checkpoint) -> None:
    """Work out whether the stored question is still open, and find the answers that it got."""
    taken = []  # By any task of the step.
    for task_id, writes in checkpoint.writes.items():
        marks = dict(writes)
        if RESUME in marks and task_id != internals.CALLER:
            taken += _as_list(marks[RESUME])
            # A `@task` function stores the answers to its own questions.
            if INTERRUPT in marks and _question_from(marks[INTERRUPT]).id == question.id:
                task.answers = task.answers or _as_list(marks[RESUME])
    place = _namespace_of(task, checkpoint)
    is_new = not task.answers or question.id == internals.question_id(place, len(task.answers))
    sent = [value for channel, value in checkpoint.commands if channel == RESUME]
    if task.output and task.answers and is_new:  # SQLite stores no later answer with the result.
        task.answers += sent
    # The node may also have failed after the answer was sent, and before it asked again.
    is_unused = any(not any(is_same(answer, each) for each in taken) for answer in sent)
    task.is_answered = bool(task.output or (task.failure and (is_unused or not is_new)))


def _as_list(stored: Any) -> list[Any]:
    return list(stored) if isinstance(stored, list | tuple) else [stored]


def _question_from(stored: Any) -> Interrupt:
    first = _as_list(stored)[0]
    return Interrupt(first.value, first.id, getattr(first, "response_schema", None))


def _failure_from(stored: Any, node: str) -> Failure:
    """A checkpointer stores an exception as its `repr`, such as `ValueError('too large')`."""
    text = repr(stored) if isinstance(stored, BaseException) else str(stored)
    call = re.fullmatch(r"(\w+)\((.*)\)", text, flags=re.DOTALL)
    if call is None:
        return Failure("Exception", text, node)
    kind, message = call.groups()
    with suppress(ValueError, SyntaxError):
        message = f"{literal_eval(message)}" if kind != "KeyError" else message
    return Failure(kind, message, node)
