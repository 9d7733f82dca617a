"""Run many slow jobs side by side, under a progress bar."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress

from kit.grading.hosts.process import stopping_answers

T = TypeVar("T")

# Each job mostly waits for a child process. One extra worker keeps the cores busy between jobs.
WORKERS = min(os.cpu_count() or 1, 16) + 1


def run_all(jobs: Sequence[Callable[[], T]], title: str) -> list[T]:
    """The jobs' results, in the jobs' order."""
    console = Console(stderr=True)
    pool = ThreadPoolExecutor(WORKERS)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=len(jobs))
        try:
            futures = [pool.submit(job) for job in jobs]
            for future in futures:
                future.add_done_callback(lambda _: bar.advance(task))
            return [future.result() for future in futures]
        finally:
            with stopping_answers():  # After Ctrl+C or an error, end the jobs that still run.
                pool.shutdown(cancel_futures=True)
