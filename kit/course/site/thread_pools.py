"""A browser has no threads, so a thread pool does each job at once. The frameworks need one."""

import concurrent.futures
from collections.abc import Callable
from concurrent.futures import ALL_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import Context
from typing import Any

from kit.concurrency.blocking_loop import other_task_set_aside
from kit.grading.hosts import timer
from kit.text.translation import tr, tr_later

_NO_TIMEOUT = tr_later(
    "A browser has no threads, so it cannot keep a time limit such as `step_timeout` on a plain "
    "function. Make the node `async def`, and give it a `timeout`."
)


def work_without_threads() -> None:
    ThreadPoolExecutor.submit = _submit  # type: ignore[method-assign]
    vars(concurrent.futures).update(wait=_wait)


def _submit(_pool: object, job: Callable[..., Any], /, *args: Any, **options: Any) -> Future[Any]:
    future: Future[Any] = Future()
    try:
        with other_task_set_aside(loop_too=True):  # A thread has no loop and no context variables.
            future.set_result(Context().run(job, *args, **options))
    except timer.Stop:
        raise
    except BaseException as error:
        future.set_exception(error)
    return future


def _wait(futures: Any, timeout: float | None = None, return_when: str = ALL_COMPLETED) -> Any:
    if timeout is not None:  # The jobs have already ended, however long they took.
        raise NotImplementedError(tr(_NO_TIMEOUT))
    return wait(futures, return_when=return_when)
