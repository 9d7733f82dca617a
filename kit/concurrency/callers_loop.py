"""Await a real app from ordinary code, on the event loop that the app's connections belong to.

In a notebook that is the loop which runs the cell. It cannot go on until the cell ends, so the
waiting code takes its turns for it. The app then runs as it would under `await`.
"""

import asyncio
import threading
import weakref
from asyncio import AbstractEventLoop
from collections.abc import Awaitable, Iterator
from concurrent.futures import wait
from contextlib import closing, contextmanager, suppress
from typing import Any, TypeVar

from kit.concurrency.blocking_loop import other_task_set_aside
from kit.concurrency.threads import HAS_THREADS, EventLoop

Result = TypeVar("Result")

_of_this_thread = threading.local()


def running_loop() -> AbstractEventLoop | None:
    return asyncio._get_running_loop()


def can_wait_on(loop: AbstractEventLoop) -> bool:
    """Only asyncio's own kind of loop can be made to go on from inside one of its tasks."""
    is_blocked = loop is running_loop() and not isinstance(loop, asyncio.BaseEventLoop)
    return HAS_THREADS and not (is_blocked or loop.is_closed())


def wait_for(awaitable: Awaitable[Result], loop: AbstractEventLoop | None = None) -> Result:
    """Block until the awaitable is done. It runs on `loop` if it can, or else on the caller's."""

    async def awaited() -> Result:
        return await awaitable

    if loop is None or not can_wait_on(loop):
        loop = running_loop() or _own_loop()
    if not can_wait_on(loop):
        with closing(EventLoop()) as elsewhere:
            result: Result = elsewhere.wait_for(awaitable)
        return result

    if loop.is_running() and loop is not running_loop():  # Another thread runs it.
        future = asyncio.run_coroutine_threadsafe(awaited(), loop)
        try:
            while not future.done():
                wait([future], timeout=0.1)  # On Windows, Ctrl+C cannot stop a wait with no limit.
        finally:
            future.cancel()
        return future.result()

    task = loop.create_task(awaited())
    try:
        _run_until_done(task, loop)
    finally:
        if task.cancel():  # The caller was interrupted.
            _run_until_done(task, loop)
    return task.result()


def _run_until_done(task: "asyncio.Task[Any]", loop: Any) -> None:
    if not loop.is_running():
        with other_task_set_aside(loop_too=True):
            loop.run_until_complete(asyncio.wait([task]))
        return
    with other_task_set_aside(), _turn_kept_open(loop) as postponed:
        while not task.done():
            for _ in range(len(loop._ready)):
                callback = loop._ready.popleft()
                (postponed if _must_wait(callback) else loop._ready).append(callback)
            loop._run_once()


@contextmanager
def _turn_kept_open(loop: Any) -> Iterator[list[asyncio.Handle]]:
    """The turn that is in progress has counted its callbacks, and must find as many afterwards."""
    counted = len(loop._ready)
    postponed: list[asyncio.Handle] = []
    try:
        yield postponed
    finally:
        loop._ready.extendleft(reversed(postponed))
        for _ in range(counted):
            loop.call_soon(lambda: None)


def _must_wait(callback: Any) -> bool:
    """Is its context in use by the waiting code? A kernel runs all its cells in one context."""
    with suppress(RuntimeError):
        callback._context.run(lambda: None)
        return False
    return True


def _own_loop() -> AbstractEventLoop:
    """One loop for all the calls of a thread, since a model's client keeps its connections."""
    if not hasattr(_of_this_thread, "loop"):
        _of_this_thread.loop = asyncio.new_event_loop()
        weakref.finalize(threading.current_thread(), _of_this_thread.loop.close)
    loop: AbstractEventLoop = _of_this_thread.loop
    return loop
