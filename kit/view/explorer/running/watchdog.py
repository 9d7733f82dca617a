"""Report the progress of slow work, and stop work that does not end.

A notebook shows nothing while a widget's callback runs.
"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from traceback import walk_stack
from typing import Any

from IPython.core.getipython import get_ipython

from kit.concurrency.threads import HAS_THREADS
from kit.engine.task import RunningTask
from kit.grading.hosts import timer
from kit.text.names import join_names, join_sentences
from kit.text.translation import tr

REPORT_INTERVAL = 0.25  # Seconds between reports.
BROWSER_CPU_SECONDS = 10
BROWSER_WALL_SECONDS = 30

HAS_TIME_LIMIT = not HAS_THREADS  # Does `time_limit` stop work that does not end?
IS_FIRST_RUN_TYPICAL = HAS_THREADS  # In a browser it is often slow, because it loads code.


class RanTooLong(Exception):
    """The work was stopped. The message says where it was."""


@contextmanager
def report_progress(report: Callable[[float], None]) -> Iterator[None]:
    """While the block runs, call `report` at intervals with the seconds so far."""
    began = perf_counter()
    if not HAS_THREADS:
        with timer.at_intervals(lambda: report(perf_counter() - began)):
            yield
        return
    done = threading.Event()

    def keep_reporting() -> None:
        while not done.wait(REPORT_INTERVAL):
            report(perf_counter() - began)

    thread = threading.Thread(target=keep_reporting, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def reachable_by_stop_button() -> Iterator[None]:
    """Let the notebook's stop button raise KeyboardInterrupt in this block.

    Some versions of JupyterLab run a widget's callback in a thread of its own. The button's signal
    goes to the main thread, which ignores it while no cell runs.
    """
    shell: Any = get_ipython()
    main_loop = getattr(getattr(shell, "kernel", None), "io_loop", None)
    if main_loop is None or threading.current_thread() is threading.main_thread():
        yield
        return
    import ctypes  # Python in a browser lacks it.

    running = [ctypes.c_ulong(threading.get_ident())]

    def stop(*_: object) -> None:
        for thread in running:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(KeyboardInterrupt))

    def swap_handler(old: Any, new: Any) -> None:
        if signal.getsignal(signal.SIGINT) is old:
            signal.signal(signal.SIGINT, new)

    main_loop.add_callback(swap_handler, signal.SIG_IGN, stop)
    try:
        yield
    finally:
        running.clear()
        main_loop.add_callback(swap_handler, stop, signal.SIG_IGN)


@contextmanager
def time_limit() -> Iterator[None]:
    """In a browser, stop a block that runs too long, and raise RanTooLong.

    The learner could otherwise stop it only by restarting the kernel. Elsewhere there is no limit,
    because a real model may be slow.
    """
    if not HAS_TIME_LIMIT:
        yield
        return
    began, stopwatch = perf_counter(), timer.Stopwatch()
    messages: list[str] = []

    def check_time() -> None:
        computing, asleep = stopwatch.seconds_computing(), stopwatch.seconds_asleep()
        if computing > BROWSER_CPU_SECONDS or computing + asleep > BROWSER_WALL_SECONDS:
            messages.append(_describe_stop(running_nodes(), perf_counter() - began))
            raise timer.Stop

    try:
        with timer.at_intervals(check_time):
            yield
    except timer.Stop:
        if not messages:  # The limit of an outer block was reached.
            raise
        advice = tr("Look for a loop or a wait that never ends.")
        raise RanTooLong(join_sentences(messages[0], advice)) from None


def _describe_stop(nodes: list[str], seconds: float) -> str:
    if not nodes:
        return tr("The code was stopped after {seconds:.0f} s.", seconds=seconds)
    return tr(
        "The code was stopped in {nodes} after {seconds:.0f} s.",
        nodes=join_names(nodes),
        seconds=seconds,
    )


def running_nodes() -> list[str]:
    """Name the nodes that are running. It reads thread stacks, so a run is not slowed down."""
    frames = (frame for top in sys._current_frames().values() for frame, _ in walk_stack(top))
    tasks = [each.f_locals["self"] for each in frames if each.f_code is RunningTask.run.__code__]
    return sorted({task.name for task in tasks})
