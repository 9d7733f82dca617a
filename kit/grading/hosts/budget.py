"""Compare what an answer has used with its limits. Each host measures the use in its own way."""

import os
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from time import monotonic

from kit.grading.causes import Cause
from kit.grading.limits import MEGABYTE, Limits
from kit.grading.verdict import Evidence, Verdict

# An answer that uses less CPU time than this during the whole idle limit is asleep.
_LEAST_ACTIVE_SECONDS = 0.05
# The least that a file or a folder takes on a disk.
_BLOCK_BYTES = 4096


class Budget:
    """The limits of one answer, which runs in the folder `home`. Its clocks start at once."""

    def __init__(self, limits: Limits, home: Path, clock: Callable[[], float] = monotonic) -> None:
        self.limits = limits
        self._home = home
        self._clock = clock
        self._began = self._last_active = clock()
        self._cpu_when_last_active = 0.0

    def exceeded(self, cpu_seconds: float, memory_bytes: int, output_bytes: int) -> Cause | None:
        """The cause for the limit that has been exceeded by now, if any."""
        limits = self.limits
        if cpu_seconds - self._cpu_when_last_active >= _LEAST_ACTIVE_SECONDS:
            self._last_active, self._cpu_when_last_active = self._clock(), cpu_seconds

        if output_bytes > limits.output_bytes:
            return Cause("output_limit", {"megabytes": f"{limits.output_bytes / MEGABYTE:g}"})
        if any(total > limits.disk_bytes for total in accumulate(_sizes_in(self._home))):
            return Cause("disk_limit", {"megabytes": f"{limits.disk_bytes / MEGABYTE:g}"})
        if memory_bytes > limits.memory_bytes:
            return Cause("memory_limit", {"megabytes": f"{limits.memory_bytes / MEGABYTE:g}"})
        if cpu_seconds > limits.cpu_seconds:
            return Cause("cpu_limit", {"seconds": f"{limits.cpu_seconds:g}"})
        if self._clock() - self._last_active > limits.idle_seconds:
            return Cause("idle_limit", {"seconds": f"{limits.idle_seconds:g}"})
        if self._clock() - self._began > limits.wall_seconds:
            return Cause("wall_limit", {"seconds": f"{limits.wall_seconds:g}"})
        return None


def verdict_at_limit(exercise: str, cause: Cause, evidence: Evidence) -> Verdict:
    """The verdict for an answer that had to be stopped."""
    # A busy machine can use up the wall time, so that is not the answer's fault.
    is_no_fault = cause.kind == "wall_limit"
    return Verdict(exercise, "could_not_grade" if is_no_fault else "failed", cause, evidence)


def _sizes_in(folder: Path) -> Iterator[int]:
    for parent, folders, files in os.walk(folder):
        for name in [*folders, *files]:
            yield max(size_of(Path(parent, name)), _BLOCK_BYTES)


def size_of(file: Path) -> int:
    try:
        return file.lstat().st_size
    except OSError:  # The answer has removed it.
        return 0
