"""The process in which an answer runs and is checked. It imports as little as it can."""

import builtins
import io
import linecache
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from traceback import format_exc
from types import ModuleType
from typing import NoReturn

from kit.grading.answer import Answer
from kit.grading.cases import Case, Failure
from kit.grading.hosts.shared_folder import SharedFolder, post
from kit.grading.tracebacks import (
    ANSWER_FILE,
    cause_of,
    format_traceback,
    learners_lines,
    running_lines,
)
from kit.grading.verdict import Evidence, Verdict


def judge(name: str, source: str) -> Verdict:
    """Load the answer, and hand it to the exercise's `check`."""
    loaded = False
    try:
        check = import_module(f"exercises.{name}.checks").check
        namespace = run_as_cell(source)
        loaded = True
        Case()  # What loading printed has no bearing on the checks.
        check(Answer(namespace))
    except Failure as failure:
        return Verdict(name, "failed", failure.cause, failure.evidence, safe_to_run=loaded)
    except BaseException as error:
        if learners_lines(error):
            return Verdict(
                name, "failed", cause_of(error), Evidence(error=format_traceback(error)), loaded
            )
        cause = (
            "The checks themselves broke on this answer. If it does what the starter asks, "
            "show this to whoever looks after the course."
        )
        return Verdict(name, "could_not_grade", cause, Evidence(error=format_exc(-2)), loaded)
    return Verdict(name, "passed", "Every check holds.", safe_to_run=True)


def run_as_cell(source: str) -> dict[str, object]:
    """Run the answer as a notebook runs a cell, and return the names that it defines."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(builtins).update(input=refuse_input, display=print)
    linecache.cache[ANSWER_FILE] = len(source), None, list(io.StringIO(source)), ANSWER_FILE
    try:
        exec(compile(source, ANSWER_FILE, "exec"), vars(module))
    except Failure:
        raise
    except BaseException as error:
        raise Failure(cause_of(error), Evidence(error=format_traceback(error))) from None
    return vars(module)


def refuse_input(prompt: object = "") -> NoReturn:
    cause = "Your code calls `input()`, and nobody is there to type. Take that call out."
    raise Failure(cause, Evidence(error=running_lines()))


def send_heartbeats(shared: SharedFolder, seconds: float) -> None:
    """Tell the grader where the answer is, and end it all if the grader itself has gone."""
    grader, deadline = os.getppid(), time.monotonic() + seconds
    while os.getppid() == grader and time.monotonic() < deadline:
        time.sleep(0.25)
        with suppress(OSError):
            post(shared.heartbeat, {"given": Case.latest_input, "error": running_lines()})
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


def main(name: str, root: str, folder: str, wall_seconds: str) -> None:
    shared = SharedFolder(folder)
    sys.path.insert(0, root)
    output = sys.stderr = sys.stdout
    heartbeats = threading.Thread(target=send_heartbeats, args=[shared, 2 * float(wall_seconds)])
    heartbeats.daemon = True
    heartbeats.start()
    verdict = judge(name, shared.answer.read_text(encoding="utf-8"))
    with suppress(ValueError, OSError):  # The answer may have closed it.
        output.flush()
    shared.send(verdict)
    heartbeats.join()  # Stay until killed, so that the grader can find all that the answer started.


if __name__ == "__main__":
    main(*sys.argv[1:])
