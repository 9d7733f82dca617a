"""A process that imports the grader and slow packages once, and forks a child for each answer.

It reads one request a line, and replies with the child's process id. It ends when its input is
closed, which happens when the grader ends.
"""

import gc
import json
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from traceback import print_exc

from kit.grading.hosts import child
from kit.runners.frameworks import FRAMEWORKS

assert sys.platform != "win32"  # Windows cannot fork. This also tells mypy to skip the rest there.


def serve(modules: list[str]) -> None:
    grader = os.getppid()
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # What a package prints must not be read as a reply.
    for module in [*modules, *_modules_of_the_kit(modules)]:
        with suppress(Exception):  # Each child tries again, and reports the error.
            import_module(module)
    gc.freeze()  # The children's garbage collectors can then skip all of this.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system removes the children that end.
    for line in sys.stdin:
        if pid := os.fork():
            print(pid, file=replies, flush=True)
        else:
            try:
                replies.close()
                _become_child(grader, **json.loads(line))
            except BaseException:
                print_exc()
            finally:
                os._exit(1)


def _modules_of_the_kit(packages: list[str]) -> list[str]:
    """Most checks use these. To import them takes about half of the time for an answer."""
    runners = [each.runner for each in FRAMEWORKS if each.module in ["kit", *packages]]
    return ["kit.grading.trials", *(runner.partition(":")[0] for runner in runners)]


def _become_child(
    grader: int, arguments: list[str], folder: str, environment: dict[str, str], output: str
) -> None:
    """Set up what a new process would have been started with, then grade."""
    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(output, os.O_WRONLY), 1)
    os.dup2(1, 2)
    os.chdir(folder)
    os.environ.update(environment)
    sys.path[:] = environment["PYTHONPATH"].split(
        os.pathsep
    )  # It may have changed since the start.
    if tempfile := sys.modules.get("tempfile"):
        vars(tempfile).update(tempdir=None)  # It may remember the server's folder.
    child.main(grader, *arguments)


if __name__ == "__main__":
    serve(sys.argv[1:])
