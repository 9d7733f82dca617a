"""Find the value that a checkpointer refused. Its own error names neither the node nor the key."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from langgraph.channels import UntrackedValue

from kit.record.notes import Unstorable
from kit.record.run import Run
from kit.record.snapshot import field_names
from kit.record.steps import Send, Task
from kit.record.stored import peek

_IsRefused = Callable[[Any], bool]
_DEEPEST = 20  # A value may hold itself.


def with_unstorable_noted(run: Run, app: Any) -> Run:
    """The run, with a note on each task that gave the checkpointer a value which it refused."""
    serde = getattr(app.checkpointer, "serde", None)
    if serde is None or not isinstance(run.error, TypeError):
        return run

    def is_refused(value: Any) -> bool:
        try:
            serde.dumps_typed(value)
        except Exception as error:
            # The message ends with the name of the outermost class, which may be a wrapper's.
            return str(error).split()[:-1] == str(run.error).split()[:-1]
        return False

    channels = app.builder.channels.items()
    untracked = {key for key, channel in channels if isinstance(channel, UntrackedValue)}
    return _noted(run, is_refused, untracked)


def _noted(run: Run, is_refused: _IsRefused, untracked: set[str]) -> Run:
    def noted(task: Task) -> Task:
        inner = task.inner and _noted(task.inner, is_refused, untracked)
        notes = (*task.notes, *_notes_on(task, is_refused, untracked))
        return task._replace(inner=inner, notes=notes)

    history = (step._replace(tasks=tuple(map(noted, step.tasks))) for step in run.history)
    return replace(run, history=tuple(history))


def _notes_on(task: Task, is_refused: _IsRefused, untracked: set[str]) -> Iterator[Unstorable]:
    for key, stored in task.writes.items():
        if key not in untracked and is_refused(value := peek(stored)):
            yield Unstorable("write", _culprit(value, is_refused), key)
    for answer in (answer for decision in task.decisions for answer in decision.answers):
        if isinstance(answer, Send) and is_refused(payload := _saved_part(answer.arg, untracked)):
            yield Unstorable("send", _culprit(payload, is_refused))
    if task.pause and is_refused(task.pause.value):
        yield Unstorable("question", _culprit(task.pause.value, is_refused))


def _saved_part(payload: Any, untracked: set[str]) -> Any:
    if not isinstance(payload, dict):
        return payload
    return {key: value for key, value in payload.items() if key not in untracked}


def _culprit(value: Any, is_refused: _IsRefused) -> str:
    """The name of the class of the innermost part that is refused."""
    for _ in range(_DEEPEST):
        if isinstance(value, dict | list | tuple | set):
            parts = list(value.values() if isinstance(value, dict) else value)
        else:
            parts = [getattr(value, name, None) for name in field_names(value) or ()]
        value = next(filter(is_refused, parts), value)
    return type(value).__name__
