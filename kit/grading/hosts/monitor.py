"""Measure a child process, and notice when it exceeds a limit."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from time import monotonic

import psutil

from kit.grading.causes import Cause
from kit.grading.hosts.shared_folder import SharedFolder
from kit.grading.limits import MEGABYTE, Limits

# A process that uses less CPU time than this during the whole idle limit is asleep.
_LEAST_ACTIVE_SECONDS = 0.05
# The least that a file or a folder takes on a disk.
_BLOCK_BYTES = 4096


class UsageMonitor:
    """Looks at a process and its descendants from outside, where an answer cannot stall it."""

    def __init__(self, child: psutil.Process, shared: SharedFolder, limits: Limits) -> None:
        self._child = child
        self._shared = shared
        self._limits = limits
        self._cpu = {self._child: 0.0}  # Of every process seen, those that have ended too.
        self._began = self._last_active = monotonic()
        self._cpu_when_last_active = 0.0
        self._not_counted = (0.0, 0)  # CPU time and memory.

    def count_from_now(self) -> None:
        """Do not count the time and the memory that have been used so far."""
        self._not_counted = self._measure()
        self._began = self._last_active = monotonic()

    def exceeded(self) -> Cause | None:
        """The cause for the limit that has been exceeded by now, if any."""
        limits = self._limits
        cpu, memory = self._measure()
        if cpu - self._cpu_when_last_active >= _LEAST_ACTIVE_SECONDS:
            self._last_active, self._cpu_when_last_active = monotonic(), cpu

        if _size_of(self._shared.output) > limits.output_bytes:
            return Cause("output_limit", {"megabytes": f"{limits.output_bytes / MEGABYTE:g}"})
        if any(total > limits.disk_bytes for total in accumulate(_sizes_in(self._shared.home))):
            return Cause("disk_limit", {"megabytes": f"{limits.disk_bytes / MEGABYTE:g}"})
        if memory > limits.memory_bytes:
            return Cause("memory_limit", {"megabytes": f"{limits.memory_bytes / MEGABYTE:g}"})
        if cpu > limits.cpu_seconds:
            return Cause("cpu_limit", {"seconds": f"{limits.cpu_seconds:g}"})
        if monotonic() - self._last_active > limits.idle_seconds:
            return Cause("idle_limit", {"seconds": f"{limits.idle_seconds:g}"})
        if monotonic() - self._began > limits.wall_seconds:
            return Cause("wall_limit", {"seconds": f"{limits.wall_seconds:g}"})
        return None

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


def _sizes_in(folder: Path) -> Iterator[int]:
    for parent, folders, files in os.walk(folder):
        for name in [*folders, *files]:
            yield max(_size_of(Path(parent, name)), _BLOCK_BYTES)


def _size_of(file: Path) -> int:
    try:
        return file.lstat().st_size
    except OSError:  # The answer has removed it.
        return 0
