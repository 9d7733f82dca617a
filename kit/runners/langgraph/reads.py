"""Record what a LangGraph router, or a node that returns a Command, reads from the state."""

from collections.abc import Callable
from copy import copy
from functools import partial, wraps
from typing import Any

from langchain_core.runnables.config import run_in_executor
from langgraph.types import Command, Send

from kit.record.code import code_object
from kit.record.reads import ReadLog
from kit.runners.langgraph.task_log import TaskLog, current_task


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
    code = code_object(function)

    @wraps(function, updated=())
    def call(state: Any, **options: Any) -> Any:
        task = current_task()
        log = ReadLog(code, task.recorder.store_read)
        with log.watching(state) as seen:
            result = log.call(function, seen, **options)
        return _finish(task, log, result, seen, state)

    return call


def _watched_async(function: Callable[..., Any]) -> Callable[..., Any]:
    code = code_object(function)

    @wraps(function, updated=())
    async def call(state: Any, **options: Any) -> Any:
        task = current_task()
        log = ReadLog(code, task.recorder.store_read)
        with log.watching(state) as seen:
            result = await log.call(function, seen, **options)
        return _finish(task, log, result, seen, state)

    return call


def _finish(task: TaskLog, log: ReadLog, result: Any, seen: Any, state: Any) -> Any:
    """Note the reads, and put the real state wherever the function passed on the watched one."""
    if task.router or isinstance(result, Command | list):
        task.notes.append(log.note(task.router))
    if type(result) is str:
        return result
    parts = result.goto if isinstance(result, Command) else result
    for part in parts if isinstance(parts, list | tuple) else [parts]:
        if isinstance(part, Send) and part.arg is seen:
            part.arg = state
    return state if result is seen else result
