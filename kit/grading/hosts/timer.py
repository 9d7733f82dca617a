"""In a browser, check on running code at intervals, and stop it. There is no thread for that."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from types import CodeType, FrameType

INTERVAL = 0.25  # Seconds.

_PROBE_SECONDS = 0.02
_LONGEST_TURN = 0.0015  # Of a loop that only reads the clock. Firefox's clock has steps of 1 ms.
_LEAST_SHARE = 0.05
_LONGEST_INTERVAL = 2  # After a longer one, the browser has most likely put the tab to sleep.
_LIBRARIES = ("<frozen", "/lib/")  # Where Pyodide has the standard library and all packages.
_MONITOR_ID = 4  # One of the ids of `sys.monitoring` that Python reserves for no kind of tool.
_blocking_sleep = getattr(time.sleep, "__wrapped__", time.sleep)  # Pyodide wraps it.

_callbacks: list[Callable[[], None]] = []
_seconds_asleep = 0.0
_seconds_paused = 0.0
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
    end = now() + seconds
    while (before := now()) < end:
        _blocking_sleep(min(end - before, INTERVAL))
        _seconds_asleep += now() - before
        if now() < end:
            _on_signal()


@contextlib.contextmanager
def paused() -> Iterator[None]:
    """No callback is called during this block, and no clock of this module counts it."""
    global _is_in_callback, _seconds_paused
    before, _is_in_callback, began = _is_in_callback, True, now()
    try:
        yield
    finally:
        _seconds_paused += now() - began
        _is_in_callback = before


def now() -> float:
    return time.monotonic() - _seconds_paused


class Stopwatch:
    """Estimates the CPU time from now on, which a browser does not tell. Read it at intervals."""

    def __init__(self) -> None:
        self._asleep_before = _seconds_asleep
        self._last_read = now() - _seconds_asleep
        self._computing = 0.0

    def seconds_computing(self) -> float:
        awake = now() - _seconds_asleep
        interval, self._last_read = min(awake - self._last_read, _LONGEST_INTERVAL), awake
        self._computing += interval * (_share_of_processor() if interval > INTERVAL / 2 else 1)
        return self._computing

    def seconds_asleep(self) -> float:
        return _seconds_asleep - self._asleep_before


def _share_of_processor() -> float:
    """Read the clock again and again. It jumps where another program had the processor."""
    began = latest = time.monotonic()
    running = 0.0
    while latest - began < _PROBE_SECONDS:
        before, latest = latest, time.monotonic()
        if latest - before < _LONGEST_TURN:
            running += latest - before
    return max(running / (latest - began), _LEAST_SHARE)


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
