"""Grade an answer in a child process, within the limits, and leave no process behind."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

from kit.catalog.exercise import Exercise
from kit.catalog.folders import PACKAGE
from kit.grading.causes import Cause
from kit.grading.hosts.monitor import UsageMonitor
from kit.grading.hosts.shared_folder import SharedFolder
from kit.grading.limits import Limits
from kit.grading.verdict import Verdict, VerdictKind

# What Python needs in order to start. Any other variable might hold a secret.
_INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX")
_HOMES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")

_TICK = 0.01
_TICKS_BETWEEN_LOOKS = 10  # Measuring a process costs more than looking for a file.


def grade_in_child(exercise: Exercise, source: str, limits: Limits) -> Verdict:
    """The host that gives each answer a new Python process and a temporary folder."""
    with TemporaryDirectory(prefix="whichway-", ignore_cleanup_errors=True) as folder:
        shared = SharedFolder(folder)
        shared.home.mkdir()
        shared.answer.write_text(source, encoding="utf-8")
        arguments = [exercise.root, exercise.checks_file, folder, limits.wall_seconds]
        if cause := _run_child([*map(str, arguments)], shared, limits):
            # A busy machine can use up the wall time, so that is not the answer's fault.
            kind: VerdictKind = "could_not_grade" if cause.kind == "wall_limit" else "failed"
            return Verdict(exercise.name, kind, cause, shared.read_heartbeat())
        if not shared.verdict.exists():
            return Verdict(exercise.name, "failed", Cause("crashed"), printed=shared.read_printed())
        verdict = shared.read_verdict()
        if verdict.verdict == "passed":
            return verdict
        return replace(verdict, printed=shared.read_printed())


def _run_child(arguments: list[str], shared: SharedFolder, limits: Limits) -> Cause | None:
    """Run the child until it has sent its verdict, has died, or has exceeded a limit."""
    with shared.output.open("wb") as output:
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", "kit.grading.hosts.child", *arguments],
            cwd=shared.home,
            env=_environment(shared.home),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # One signal then reaches all that it starts. Not on Windows.
        )
    monitor = UsageMonitor(child.pid, shared.output, limits)
    try:
        for tick in count(1):
            if shared.verdict.exists() or child.poll() is not None:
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


def _environment(home: Path) -> dict[str, str]:
    imports = [entry for entry in [*sys.path, str(PACKAGE.parent)] if Path(entry).is_absolute()]
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **dict.fromkeys(_HOMES, str(home)),
        "PYTHONPATH": os.pathsep.join(imports),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",  # Sets keep one order, so one answer gets one verdict.
        "PYTHONBREAKPOINT": "0",
    }
