"""Measure a child process, and notice when it exceeds a limit."""

from contextlib import suppress

import psutil

from kit.grading.causes import Cause
from kit.grading.hosts.budget import Budget, size_of
from kit.grading.hosts.shared_folder import SharedFolder
from kit.grading.limits import Limits


class UsageMonitor:
    """Looks at a process and its descendants from outside, where an answer cannot stall it."""

    def __init__(self, child: psutil.Process, shared: SharedFolder, limits: Limits) -> None:
        self._child = child
        self._shared = shared
        self._budget = Budget(limits, shared.home)
        self._cpu = {self._child: 0.0}  # Of every process seen, those that have ended too.
        self._not_counted = (0.0, 0)  # CPU time and memory.

    def count_from_now(self) -> None:
        """Do not count the time and the memory that have been used so far."""
        self._not_counted = self._measure()
        self._budget = Budget(self._budget.limits, self._shared.home)

    def exceeded(self) -> Cause | None:
        """The cause for the limit that has been exceeded by now, if any."""
        return self._budget.exceeded(*self._measure(), size_of(self._shared.output))

    def kill_all(self) -> None:
        processes = self._processes()
        if "started_process" in self._shared.read_remarks():
            processes += filter(self._is_at_home, psutil.process_iter())
        for process in processes:
            with suppress(psutil.Error):
                process.kill()

    def _is_at_home(self, process: psutil.Process) -> bool:
        """A process that has lost its parent still has the answer's folder as its home."""
        try:
            return process.environ().get("HOME") == str(self._shared.home)
        except (psutil.Error, OSError):
            return False

    def _measure(self) -> tuple[float, int]:
        memory = 0
        for process in self._processes():
            with suppress(psutil.Error), process.oneshot():
                times = process.cpu_times()
                self._cpu[process] = times.user + times.system
                memory += process.memory_info().rss
        return sum(self._cpu.values()) - self._not_counted[0], memory - self._not_counted[1]

    def _processes(self) -> list[psutil.Process]:
        """The child and its descendants, including those whose own parent has ended."""
        with suppress(psutil.Error):
            for process in self._child.children(recursive=True):
                self._cpu.setdefault(process, 0.0)
        return [process for process in self._cpu if process.is_running()]
