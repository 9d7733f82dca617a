"""Doing several things at once: threads for a step's nodes, and one event loop for a run."""

import threading
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from contextvars import copy_context
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

MOST_THREADS = 1000


def together(work: Sequence[Callable[[], None]]) -> None:
    """Do all the work at once, and return when the last is done.

    Threads are added for as long as work is unclaimed, so quick jobs share a few and jobs that
    sleep get one each. They are daemons: one that hangs cannot keep Python from stopping.
    """
    unclaimed = deque((copy_context(), job) for job in work)
    escaped: list[BaseException] = []

    def claim() -> None:
        with suppress(IndexError):
            while True:
                context, job = unclaimed.popleft()
                try:
                    context.run(job)
                except BaseException as error:
                    escaped.append(error)

    threads: list[threading.Thread] = []
    try:
        while unclaimed and len(threads) < MOST_THREADS:
            threads.append(threading.Thread(target=claim, daemon=True))
            threads[-1].start()
        for thread in threads:
            while thread.is_alive():
                thread.join(0.1)  # On Windows an endless wait is deaf to the keyboard.
    finally:
        unclaimed.clear()
    if escaped:
        raise escaped[0]


class EventLoop:
    """Where the `async def` nodes of one run are awaited.

    It is the caller's loop under `ainvoke`. Otherwise it is started at the first need, in a thread
    of its own, because a notebook's thread already runs one.
    """

    def __init__(self, borrowed: "AbstractEventLoop | None" = None) -> None:
        self.closed = False
        self._borrowed = borrowed
        self._own: AbstractEventLoop | None = None
        self._lock = threading.Lock()

    def wait_for(self, awaitable: Awaitable[Any]) -> Any:
        """Block until the awaitable is done. If the run is stopped first, cancel it."""
        import asyncio  # Slow to import, and most graphs never need it.
        from concurrent.futures import wait

        async def awaited() -> Any:
            return await awaitable

        future = asyncio.run_coroutine_threadsafe(awaited(), self._borrowed or self._started())
        try:
            while not future.done() and not self.closed:
                wait([future], timeout=0.1)
        finally:
            future.cancel()  # Has no effect on one that is done.
        return future.result()

    def _started(self) -> "AbstractEventLoop":
        import asyncio

        def serve(loop: "AbstractEventLoop") -> None:
            with asyncio.Runner(loop_factory=lambda: loop):  # It tidies up once the loop stops.
                loop.run_forever()

        with self._lock:
            if self._own is None:
                self._own = asyncio.new_event_loop()
                threading.Thread(target=serve, args=[self._own], daemon=True).start()
            return self._own

    def close(self) -> None:
        self.closed = True
        if self._own and not self._own.is_closed():
            self._own.call_soon_threadsafe(self._own.stop)
