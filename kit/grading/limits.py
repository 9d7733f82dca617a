"""How much an answer may use, and the watch that notices when it uses more."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import psutil

from kit.grading.verdict import VerdictKind

MEGABYTE = 1_000_000

# Less CPU time than this, over the whole idle limit, is sleep and not a busy machine.
_LEAST_ACTIVE_SECONDS = 0.05


@dataclass(frozen=True)
class Limits:
    """The limits count the answer and its checks together, with any process that they start."""

    source_bytes: int = 200_000
    cpu_seconds: float = 4
    idle_seconds: float = 10
    wall_seconds: float = 120  # Generous, because the machine may be busy with other things.
    memory_bytes: int = 500 * MEGABYTE
    output_bytes: int = 5 * MEGABYTE


class ExceededLimit(NamedTuple):
    result: VerdictKind
    cause: str


class UsageMonitor:
    """Looks at a process and its descendants from outside, where an answer cannot stall it."""

    def __init__(self, pid: int, output: Path, limits: Limits) -> None:
        self._child = psutil.Process(pid)
        self._output = output
        self._limits = limits
        self._cpu = {self._child: 0.0}  # Of every process seen, those that have ended too.
        self._began = self._last_active = monotonic()
        self._cpu_when_last_active = 0.0

    def exceeded(self) -> ExceededLimit | None:
        """The limit that has been passed by now, if any."""
        limits = self._limits
        cpu, memory = self._measure()
        if cpu - self._cpu_when_last_active >= _LEAST_ACTIVE_SECONDS:
            self._last_active, self._cpu_when_last_active = monotonic(), cpu

        if self._output.stat().st_size > limits.output_bytes:
            return ExceededLimit(
                "failed",
                f"Your code printed more than {limits.output_bytes / MEGABYTE:g} MB. "
                "Look for a `print` in a loop that never ends.",
            )
        if memory > limits.memory_bytes:
            return ExceededLimit(
                "failed",
                f"Your code used more than {limits.memory_bytes / MEGABYTE:g} MB of memory. "
                "Look for a list or a text that grows without end.",
            )
        if cpu > limits.cpu_seconds:
            return ExceededLimit(
                "failed",
                f"Your code ran out of time after {limits.cpu_seconds:g} s of computing. "
                "Look for a loop that never ends.",
            )
        if monotonic() - self._last_active > limits.idle_seconds:
            return ExceededLimit(
                "failed",
                f"Your code ran out of time after {limits.idle_seconds:g} s of waiting. "
                "Look for a sleep or a wait that never ends.",
            )
        if monotonic() - self._began > limits.wall_seconds:
            return ExceededLimit(
                "could_not_grade",
                f"There was no result after {limits.wall_seconds:g} s. "
                "Take out any long sleep, or try again when the machine is less busy.",
            )
        return None

    def kill_all(self) -> None:
        for process in self._processes():
            with suppress(psutil.Error):
                process.kill()

    def _measure(self) -> tuple[float, int]:
        memory = 0
        for process in self._processes():
            with suppress(psutil.Error), process.oneshot():
                times = process.cpu_times()
                self._cpu[process] = times.user + times.system
                memory += process.memory_info().rss
        return sum(self._cpu.values()), memory

    def _processes(self) -> list[psutil.Process]:
        """The processes seen so far are remembered: an orphan is no longer anyone's child."""
        with suppress(psutil.Error):
            for process in self._child.children(recursive=True):
                self._cpu.setdefault(process, 0.0)
        return [process for process in self._cpu if process.is_running()]
