"""Grade an answer in a child process, within the limits, and leave no process behind."""

import os
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import count
from tempfile import TemporaryDirectory
from time import monotonic, sleep

import psutil

from kit.catalog.exercise import Exercise
from kit.grading.causes import Cause
from kit.grading.hosts.launch import start_child
from kit.grading.hosts.monitor import UsageMonitor
from kit.grading.hosts.shared_folder import SharedFolder
from kit.grading.limits import Limits
from kit.grading.needs import modules_for
from kit.grading.verdict import Verdict, VerdictKind

_TICK = 0.01
_TICKS_BETWEEN_LOOKS = 10  # Measuring a process costs more than looking for a file.


def grade_in_child(exercise: Exercise, source: str, limits: Limits) -> Verdict:
    """The host that gives each answer a new process and a temporary folder."""
    with TemporaryDirectory(prefix="whichway-", ignore_cleanup_errors=True) as folder:
        shared = SharedFolder(folder)
        shared.home.mkdir()
        if cause := _run_child(exercise, source, shared, limits):
            # A busy machine can use up the wall time, so that is not the answer's fault.
            kind: VerdictKind = "could_not_grade" if cause.kind == "wall_limit" else "failed"
            return Verdict(exercise.name, kind, cause, shared.read_heartbeat())
        if not shared.verdict.exists():
            return Verdict(exercise.name, "failed", Cause("crashed"), printed=shared.read_printed())
        verdict = shared.read_verdict()
        if verdict.verdict == "passed":
            return verdict
        return replace(verdict, printed=shared.read_printed())


def _run_child(
    exercise: Exercise, source: str, shared: SharedFolder, limits: Limits
) -> Cause | None:
    """Run the child until it has sent its verdict, has died, or has exceeded a limit."""
    needs = exercise.needs
    arguments = [exercise.root, exercise.checks_file, shared.folder, limits.wall_seconds, *needs]
    child = start_child([*map(str, arguments)], shared, modules_for(needs))
    monitor = UsageMonitor(child, shared.output, limits)
    try:
        if needs:
            _wait_for_imports(child, shared, limits.wall_seconds)
            monitor.count_from_now()
        shared.send_answer(source)
        for tick in count(1):
            if shared.verdict.exists() or _has_ended(child):
                break
            if tick % _TICKS_BETWEEN_LOOKS == 0 and (exceeded := monitor.exceeded()):
                return exceeded
            sleep(_TICK)
        return monitor.exceeded()  # It may have exceeded a limit since the last measurement.
    finally:
        monitor.kill_all()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
        child.wait()


def _wait_for_imports(child: psutil.Process, shared: SharedFolder, seconds: float) -> None:
    deadline = monotonic() + seconds
    while not shared.ready.exists():
        if _has_ended(child) or monotonic() > deadline:
            error = shared.read_printed().rpartition("\n")[2] or "it took too long"
            raise OSError(0, f"the packages that this exercise needs did not load ({error})")
        sleep(_TICK)


def _has_ended(child: psutil.Process) -> bool:
    try:
        return child.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
