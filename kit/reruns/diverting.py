"""Send a library's function another way, only for the code that runs in a rerun.

The app holds its own models, stores and sockets, so their classes are the only place to step in.
A replacement stays installed. It reads a context variable, and outside a rerun it only calls the
original, so other runs in the process go on as before.
"""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context, ContextVar
from functools import wraps
from inspect import iscoroutinefunction
from typing import Any

from kit.reruns.active import ActiveRerun, active_rerun

Diversion = Callable[..., Any]  # It takes the rerun, the original function, and its arguments.

_installing = threading.Lock()
# A daemon thread may be a library's worker, which serves other code once the rerun is over.
_rerun_of_daemon: ContextVar[ActiveRerun | None] = ContextVar("rerun_of_daemon", default=None)


def current_rerun() -> ActiveRerun | None:
    lent = _rerun_of_daemon.get()
    return active_rerun.get() or (lent if lent and not lent.is_over else None)


def divert(owner: Any, name: str, diversion: Diversion) -> None:
    """Replace a function of a class or a module, if it has one and that is not done yet."""
    with _installing:
        original = getattr(owner, name, None)
        if original is None or getattr(original, "_diversion", None) is diversion:
            return

        def plain(*arguments: Any, **options: Any) -> Any:
            if rerun := current_rerun():
                return diversion(rerun, original, *arguments, **options)
            return original(*arguments, **options)

        async def awaited(*arguments: Any, **options: Any) -> Any:
            return await plain(*arguments, **options)

        replacement = wraps(original)(awaited if iscoroutinefunction(original) else plain)
        vars(replacement)["_diversion"] = diversion
        setattr(owner, name, replacement)


def with_subclasses(cls: type) -> list[type]:
    found = [cls]
    for each in found:  # The list grows as it is read.
        found += each.__subclasses__()
    return found


def follow_into_threads() -> None:
    """A new thread has no context variables, and so would be outside the rerun that starts it."""
    divert(threading.Thread, "start", _start_thread)
    divert(ThreadPoolExecutor, "submit", _submit)


def _start_thread(rerun: ActiveRerun, start: Any, thread: threading.Thread) -> None:
    run = thread.run

    def run_in_rerun() -> None:
        del vars(thread)["run"]
        (_rerun_of_daemon if thread.daemon else active_rerun).set(rerun)
        run()

    vars(thread)["run"] = run_in_rerun
    start(thread)


def _submit(rerun: ActiveRerun, submit: Any, pool: Any, work: Any, /, *args: Any, **kw: Any) -> Any:
    """Only this job belongs to the rerun. The pool's threads may serve other code too."""

    def job() -> Any:
        token = active_rerun.set(rerun)
        try:
            return work(*args, **kw)
        finally:
            active_rerun.reset(token)

    return Context().run(submit, pool, job)
