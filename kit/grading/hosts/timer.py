"""In a browser, check on running code at intervals, and stop it. There is no thread for that."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from types import CodeType, FrameType

INTERVAL = 0.25  # Seconds.

_LIBRARIES = ("<frozen", "/lib/")  # Where Pyodide has the standard library and all packages.
_MONITOR_ID = 4  # One of the ids of `sys.monitoring` that Python reserves for no kind of tool.
_blocking_sleep = getattr(time.sleep, "__wrapped__", time.sleep)  # Pyodide wraps it.

_callbacks: list[Callable[[], None]] = []
_seconds_asleep = 0.0
_is_in_callback = False


class Stop(BaseException):
    """A callback raises this to stop the code. It is not an Exception, so the engine lets it by."""


@contextlib.contextmanager
def at_intervals(callback: Callable[[], None]) -> Iterator[None]:
    """While the block runs, call `callback` about every INTERVAL. Blocks may be nested."""
    _callbacks.append(callback)
    try:
        if len(_callbacks) == 1:
            _set_timer(on=True)
        yield
    finally:
        _callbacks.remove(callback)
        _raise_on_each_line(None)
        if not _callbacks:
            _set_timer(on=False)


def sleep(seconds: float) -> None:
    """A `time.sleep` that can be stopped. In a browser, no signal reaches the real one."""
    global _seconds_asleep
    _blocking_sleep(min(seconds, 0))  # It refuses a wrong argument in the usual words.
    now = time.monotonic()
    end = now + seconds
    while now < end:
        _blocking_sleep(min(end - now, INTERVAL))
        before, now = now, time.monotonic()
        _seconds_asleep += now - before
        if now < end:
            _on_signal()


def seconds_awake() -> float:
    """A clock that stands still during `sleep`. A browser does not tell the real CPU time."""
    return time.monotonic() - _seconds_asleep


def _on_signal(_signal: int = 0, frame: FrameType | None = None) -> None:
    global _is_in_callback
    # To raise while `at_intervals` is being left would keep the timer running.
    is_leaving = frame and frame.f_globals.get("__name__") in (contextlib.__name__, __name__)
    if is_leaving or _is_in_callback:
        return
    try:
        _is_in_callback = True  # On a slow computer, the next signal can come before it returns.
        for callback in _callbacks:
            callback()
    except Stop as stop:
        _raise_on_each_line(stop)
        raise
    finally:
        _is_in_callback = False


def _set_timer(*, on: bool) -> None:
    if sys.platform == "emscripten":
        import signal

        from js import whichway  # Set by kit/course/site/web/start.mjs.

        signal.signal(signal.SIGALRM, _on_signal)
        whichway.setTimer(int(signal.SIGALRM), INTERVAL) if on else whichway.stopTimer()


def _raise_on_each_line(stop: Stop | None) -> None:
    """Make every line of the user's code raise `stop`, so that a bare `except:` cannot hold it."""

    def on_line(code: CodeType, _line: int) -> None:
        if stop and not code.co_filename.startswith(_LIBRARIES):
            raise stop

    if sys.platform == "emscripten":
        monitoring = sys.monitoring
        if not monitoring.get_tool(_MONITOR_ID):
            monitoring.use_tool_id(_MONITOR_ID, "whichway")
        monitoring.register_callback(_MONITOR_ID, monitoring.events.LINE, on_line)
        monitoring.set_events(_MONITOR_ID, monitoring.events.LINE if stop else 0)
