"""Grade an answer in a child process, within the limits, and leave no process behind."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic

import psutil

from kit.catalog.exercise import Exercise
from kit.grading.causes import Cause
from kit.grading.hosts.budget import verdict_at_limit
from kit.grading.hosts.launch import start_child
from kit.grading.hosts.monitor import UsageMonitor
from kit.grading.hosts.shared_folder import SharedFolder
from kit.grading.limits import Limits
from kit.grading.needs import modules_for
from kit.grading.verdict import Verdict
from kit.text.translation import tr

_TICK = 0.01
_TICKS_BETWEEN_LOOKS = 10  # Measuring a process costs more than looking for a file.

_stopping = Event()


@contextmanager
def stopping_answers() -> Iterator[None]:
    """Pass Ctrl+C on to the threads that are grading. Python sends it only to the main thread."""
    _stopping.set()
    try:
        yield
    finally:
        _stopping.clear()


def grade_in_child(exercise: Exercise, source: str, limits: Limits) -> Verdict:
    """The host that gives each answer a new process and a temporary folder."""
    with TemporaryDirectory(prefix="whichway-", ignore_cleanup_errors=True) as folder:
        shared = SharedFolder(folder)
        shared.prepare()
        if limits.run_bytes:
            shared.run.touch()
        exceeded = _run_child(exercise, source, shared, limits)
        verdict = _verdict(exercise.name, shared, exceeded)
        if verdict.verdict == "failed" and not exceeded:
            shared.require_room()  # On a full disk, a right answer fails too.
        evidence = replace(verdict.evidence, run=shared.read_run(limits.run_bytes))
        return replace(verdict, evidence=evidence, remarks=shared.read_remarks())


def _verdict(name: str, shared: SharedFolder, exceeded: Cause | None) -> Verdict:
    if exceeded:
        return verdict_at_limit(name, exceeded, shared.read_heartbeat())
    if not shared.verdict.exists():
        return Verdict(name, "failed", Cause("crashed"), printed=shared.read_printed())
    verdict = shared.read_verdict()
    if verdict is None or "used_grader_files" in shared.read_remarks():
        return Verdict(name, "could_not_grade", Cause("disturbed"))
    if verdict.verdict == "passed":
        return verdict
    return replace(verdict, printed=shared.read_printed())


def _run_child(
    exercise: Exercise, source: str, shared: SharedFolder, limits: Limits
) -> Cause | None:
    """Run the child until it has sent its verdict, has died, or has exceeded a limit."""
    needs = exercise.needs
    places = [exercise.root, exercise.checks_file, shared.folder]
    arguments = [*places, limits.wall_seconds, limits.disk_bytes, *needs]
    child = start_child([*map(str, arguments)], shared, modules_for(needs))
    monitor = UsageMonitor(child, shared, limits)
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
            _pause()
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
            error = shared.read_printed().rpartition("\n")[2] or tr("it took too long")
            problem = tr(
                "the packages that this exercise needs did not load ({error})", error=error
            )
            raise OSError(0, problem)
        _pause()


def _pause() -> None:
    if _stopping.wait(_TICK):
        raise KeyboardInterrupt


def _has_ended(child: psutil.Process) -> bool:
    try:
        return child.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
