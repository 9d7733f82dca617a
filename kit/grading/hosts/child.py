"""The process in which an answer runs and is checked. It imports as little as it can."""

import os
import signal
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from kit.grading.cases import Case
from kit.grading.hosts.conduct import ConductWatcher
from kit.grading.hosts.shared_folder import SharedFolder
from kit.grading.judge import judge
from kit.grading.needs import modules_for
from kit.grading.tracebacks import running_lines
from kit.grading.verdict import Evidence


def send_heartbeats(shared: SharedFolder, grader: int, seconds: float) -> None:
    """Tell the grader which line is running. If the grader has ended, end this process too."""
    deadline = time.monotonic() + seconds
    while _is_running(grader) and time.monotonic() < deadline:
        time.sleep(0.25)
        with suppress(OSError):
            shared.send_heartbeat(Evidence(Case.latest_input, error=running_lines()))
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


def _is_running(grader: int) -> bool:
    # On Linux the parent is the fork server. If that stops, the answers that it started go on.
    return Path(f"/proc/{grader}").exists() if sys.platform == "linux" else os.getppid() == grader


def limit_file_size(most_bytes: int) -> None:
    """The grader measures only the answer's own folder. This also covers a file anywhere else."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # The system's own limit is lower.
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes + 1, most_bytes + 1))


def main(
    grader: int,
    root: str,
    checks_file: str,
    folder: str,
    wall_seconds: str,
    disk_bytes: str,
    *needs: str,
) -> None:
    shared = SharedFolder(folder)
    sys.path.append(root)  # Checks may import a module from the course's own folder.
    output = sys.stderr = sys.stdout
    seconds = 2 * float(wall_seconds)
    heartbeats = threading.Thread(
        target=send_heartbeats, args=[shared, grader, seconds], daemon=True
    )
    heartbeats.start()
    for module in modules_for(needs):
        import_module(module)
    shared.ready.touch()
    source = shared.wait_for_answer()
    limit_file_size(int(disk_bytes))
    watcher = ConductWatcher(Path(root), shared)
    verdict = judge(Path(root), Path(checks_file), source, needs)
    watcher.finish()
    with suppress(ValueError, OSError):  # The answer may have closed it.
        output.flush()
    shared.send_verdict(verdict)
    heartbeats.join()  # Stay until killed, so that the grader can find all that the answer started.


if __name__ == "__main__":
    main(os.getppid(), *sys.argv[1:])
