"""Run several things at once: threads for the tasks of a step, and an event loop for a run."""

import sys
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from contextvars import copy_context
from typing import TYPE_CHECKING, Any, Protocol

from kit.text.translation import tr

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from concurrent.futures import Future

    from kit.concurrency.blocking_loop import BlockingLoop

MOST_THREADS = 1000
HAS_THREADS = sys.platform != "emscripten"  # Python in a browser has only one.

# If the address space is limited, threads may use this share of it. Each thread reserves megabytes
# for its stack.
_SHARE_FOR_THREADS = 0.6


class Job(Protocol):
    def run(self) -> None: ...


def run_concurrently(jobs: Sequence[Job]) -> None:
    """Run the jobs at once and wait for them. Each gets a copy of the context variables."""
    if len(jobs) == 1:
        copy_context().run(jobs[0].run)
    elif HAS_THREADS:
        _on_threads([job.run for job in jobs])
    else:
        for job in jobs:
            copy_context().run(job.run)


async def in_a_thread(work: Callable[[], Any]) -> Any:
    """Await a blocking function. The pool of `asyncio.to_thread` would let only a few overlap."""
    import asyncio
    from concurrent.futures import Future

    if not HAS_THREADS:
        return work()
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()

    def deliver() -> None:
        try:
            future.set_result(work())
        except StopIteration as error:  # An asyncio future cannot hold one, and would hang.
            future.set_exception(RuntimeError(tr("A node raised {error!r}.", error=error)))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=[deliver], daemon=True).start()
    return await asyncio.wrap_future(future)


def _on_threads(work: list[Callable[[], None]]) -> None:
    """Start threads for as long as some job has none.

    So quick jobs share a few threads, and jobs that sleep get one each. The threads are daemons,
    so that one which hangs cannot keep Python from stopping.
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
        with suppress(RuntimeError):  # The system allows no more threads. The other jobs queue.
            while unclaimed and len(threads) < MOST_THREADS and _has_room_for_a_thread():
                thread = threading.Thread(target=claim, daemon=True)
                thread.start()
                threads.append(thread)
        if not threads:
            claim()
        for thread in threads:
            while thread.is_alive():
                thread.join(0.1)  # On Windows, Ctrl+C cannot stop a wait with no time limit.
    finally:
        unclaimed.clear()
    if escaped:
        raise escaped[0]


def _has_room_for_a_thread() -> bool:
    """Under a cap such as `ulimit -v`, threads must leave memory for the nodes that they run."""
    if sys.platform == "linux":
        from pathlib import Path  # Slow to import, and only a capped process needs it.
        from resource import RLIM_INFINITY, RLIMIT_AS, getpagesize, getrlimit

        cap, _ = getrlimit(RLIMIT_AS)
        if cap != RLIM_INFINITY:
            pages = int(Path("/proc/self/statm").read_bytes().split()[0])
            return pages * getpagesize() < cap * _SHARE_FOR_THREADS
    return True


class EventLoop:
    """Where the `async def` nodes of one run are awaited.

    It is the caller's loop under `ainvoke`. Otherwise it is started at the first need, in a thread
    of its own, because a notebook's thread already runs one. Where there are no threads, it
    always is a loop of its own, which runs only while a node is awaited.
    """

    def __init__(self, borrowed: "AbstractEventLoop | None" = None) -> None:
        self.closed = False
        self._borrowed = borrowed
        self._own: AbstractEventLoop | None = None
        self._blocking: BlockingLoop | None = None
        self._pending: set[Future[Any]] = set()
        self._lock = threading.Lock()

    def wait_for(self, awaitable: Awaitable[Any]) -> Any:
        """Block until the awaitable is done. If the run is stopped first, cancel it."""
        import asyncio  # Slow to import, and most graphs never need it.
        from concurrent.futures import CancelledError, wait

        async def awaited() -> Any:
            return await awaitable

        if not HAS_THREADS:
            from kit.concurrency.blocking_loop import BlockingLoop

            self._blocking = self._blocking or BlockingLoop()
            return self._blocking.wait_for(awaited())
        with self._lock:
            if self.closed:
                # Otherwise Python warns that it was never awaited.
                getattr(awaitable, "close", lambda: None)()
                raise CancelledError
            future = asyncio.run_coroutine_threadsafe(awaited(), self._borrowed or self._started())
            self._pending.add(future)
        while not future.done():
            wait([future], timeout=0.1)
        with self._lock:
            self._pending.discard(future)
        return future.result()

    def _started(self) -> "AbstractEventLoop":
        import asyncio

        def serve(loop: "AbstractEventLoop") -> None:
            with asyncio.Runner(loop_factory=lambda: loop):  # It tidies up once the loop stops.
                while True:
                    with suppress(SystemExit, KeyboardInterrupt):  # The node's caller gets these.
                        return loop.run_forever()

        if self._own is None:
            self._own = asyncio.new_event_loop()
            threading.Thread(target=serve, args=[self._own], daemon=True).start()
        return self._own

    def close(self) -> None:
        """End the run: cancel the nodes that are being awaited, and start no others."""
        if self._blocking:
            self._blocking.finish()
            self._blocking = None
        with self._lock:
            self.closed = True
            with suppress(RuntimeError):  # The loop may have closed by itself.
                for future in self._pending:
                    future.cancel()
                if self._own:
                    self._own.call_soon_threadsafe(self._own.stop)
