"""Await from ordinary code where there is only one thread, as in a browser.

The notebook's own event loop is waiting for the cell to end, so it cannot do the awaiting.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

_LONGEST_SLEEP = 1  # Seconds. A wait with no end then still looks like a sleep to a time limit.


def run_blocking(coroutine: Coroutine[Any, Any, Any]) -> Any:
    """Like `asyncio.run`, but it also works while another loop is running."""
    loop = BlockingLoop()
    try:
        return loop.wait_for(coroutine)
    finally:
        loop.finish()


class BlockingLoop(asyncio.BaseEventLoop):
    """An event loop with timers and tasks, but no sockets. It waits with `time.sleep`."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def wait_for(self, coroutine: Coroutine[Any, Any, Any]) -> Any:
        """Run the coroutine to its end, and return its result."""
        if self.is_running():  # An `async def` node is running a subgraph.
            return run_blocking(coroutine)
        with other_task_set_aside(loop_too=True):
            return self.run_until_complete(coroutine)

    def finish(self) -> None:
        """Cancel the tasks that are left, and close the loop."""

        async def cancel_others() -> None:
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in filter(None, others):
                task.cancel()
            await asyncio.gather(*filter(None, others), return_exceptions=True)

        self.wait_for(cancel_others())
        self.close()

    def run_in_executor(self, executor: Any, func: Callable[..., Any], *args: Any) -> Any:  # type: ignore[override]
        """`asyncio.to_thread` calls this. With no thread to use, the function runs at once."""

        async def call() -> Any:
            return func(*args)

        return self.create_task(call())

    # BaseEventLoop calls these three, where another loop would use sockets.
    def select(self, timeout: float | None) -> list[object]:
        time.sleep(_LONGEST_SLEEP if timeout is None else timeout)
        return []

    def _process_events(self, events: list[object]) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


@contextmanager
def other_task_set_aside(*, loop_too: bool = False) -> Iterator[None]:
    """asyncio allows a thread only one running task, and only one running loop."""
    loop = asyncio._get_running_loop()
    task = asyncio.current_task(loop) if loop else None
    if loop and task:
        asyncio._leave_task(loop, task)
    asyncio._set_running_loop(None if loop_too else loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(loop)
        if loop and task:
            asyncio._enter_task(loop, task)
