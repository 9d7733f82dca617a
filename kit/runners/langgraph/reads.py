"""Record the values that a LangGraph router, or a node that returns a Command, decided on.

The function gets the very state that LangGraph made for it, so the keys are taken from its code.
"""

from collections.abc import Callable
from copy import copy
from functools import partial, wraps
from typing import Any

from langchain_core.runnables.config import run_in_executor
from langgraph.types import Command

from kit.record.reads import ReadLog
from kit.record.state_uses import uses_of
from kit.runners.langgraph.task_log import TaskLog, current_task_log


def with_reads(runnable: Any) -> Any:
    """A copy of a Runnable that LangGraph made from a function. Any other is returned as it is."""
    if type(runnable).__name__ != "RunnableCallable":
        return runnable
    twin = copy(runnable)
    twin.func = runnable.func and _watched(runnable.func)
    if isinstance(runnable.afunc, partial) and runnable.afunc.func is run_in_executor:
        twin.afunc = partial(run_in_executor, None, twin.func)
    else:
        twin.afunc = runnable.afunc and _watched_async(runnable.afunc)
    return twin


def _watched(function: Callable[..., Any]) -> Callable[..., Any]:
    uses = list(uses_of(function))

    @wraps(function, updated=())
    def call(state: Any, **options: Any) -> Any:
        task = current_task_log()
        log = ReadLog(function, task.recorder.store_read)
        log.take_from_code(state, uses)
        return _noted(task, log, log.call(state, **options))

    return call


def _watched_async(function: Callable[..., Any]) -> Callable[..., Any]:
    uses = list(uses_of(function))

    @wraps(function, updated=())
    async def call(state: Any, **options: Any) -> Any:
        task = current_task_log()
        log = ReadLog(function, task.recorder.store_read)
        log.take_from_code(state, uses)
        return _noted(task, log, await log.call(state, **options))

    return call


def _noted(task: TaskLog, log: ReadLog, result: Any) -> Any:
    if task.router or isinstance(result, Command | list):  # It made a decision.
        task.notes.append(log.note(task.router))
    return result
