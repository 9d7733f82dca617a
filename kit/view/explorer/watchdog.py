"""Report the progress of slow work. A notebook shows nothing while a widget's callback runs."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from traceback import walk_stack

from kit.engine.task import TaskRunner

REPORT_INTERVAL = 0.25  # Seconds between reports.


@contextmanager
def report_progress(report: Callable[[float], None]) -> Iterator[None]:
    """While the block runs, call `report` from another thread with the seconds so far."""
    began = perf_counter()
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


def running_nodes() -> list[str]:
    """Name the nodes that are running. It reads thread stacks, so a run is not slowed down."""
    frames = (frame for top in sys._current_frames().values() for frame, _ in walk_stack(top))
    tasks = [each.f_locals["self"] for each in frames if each.f_code is TaskRunner.run.__code__]
    return sorted({task.name for task in tasks})
