"""Grade an answer in the kernel itself, as a browser must, and leave the kernel as it was."""

import asyncio
import builtins
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, suppress
from contextvars import Context
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any
from unittest.mock import patch

from IPython.core.interactiveshell import InteractiveShell

from kit.catalog.exercise import Exercise
from kit.concurrency.blocking_loop import run_blocking
from kit.grading.cases import Case, printed_for_last_input
from kit.grading.hosts import timer
from kit.grading.hosts.budget import Budget, verdict_at_limit
from kit.grading.judge import judge
from kit.grading.limits import Limits
from kit.grading.needs import modules_for
from kit.grading.tracebacks import running_lines
from kit.grading.verdict import Evidence, Verdict
from kit.text.translation import current_language, set_language

SLOWDOWN = 2.5  # Python is slower in a browser, so an answer gets this many times the CPU time.


def grade_in_process(exercise: Exercise, source: str, limits: Limits) -> Verdict:
    """The host for a browser, which has no processes."""
    for module in modules_for(exercise.needs):
        import_module(module)
    limits = replace(limits, cpu_seconds=SLOWDOWN * limits.cpu_seconds)
    output = io.StringIO()
    with _like_a_new_process(exercise, output):
        return _judge_within(Budget(limits, Path.cwd(), timer.now), exercise, source, output)


def _judge_within(budget: Budget, exercise: Exercise, source: str, output: io.StringIO) -> Verdict:
    stopwatch, memory_before = timer.Stopwatch(), _memory_bytes()
    stopped: list[Verdict] = []

    def check_limits() -> None:
        # Python 3.14 can put this off for gigabytes, which would count as the answer's memory.
        gc.collect(0)
        printed = 0 if output.closed else output.tell()
        used = stopwatch.seconds_computing(), _memory_bytes() - memory_before, printed
        if not stopped and (cause := budget.exceeded(*used)):
            evidence = Evidence(Case.latest_input, error=running_lines())
            stopped.append(verdict_at_limit(exercise.name, cause, evidence))
        if stopped:
            raise timer.Stop

    Case.latest_input = ""
    with suppress(timer.Stop):
        with timer.at_intervals(check_limits):
            verdict = Context().run(
                judge, exercise.root, exercise.checks_file, source, exercise.needs
            )
        check_limits()
    if stopped:
        return stopped[0]
    if verdict.verdict == "passed" or output.closed:
        return verdict
    return replace(verdict, printed=printed_for_last_input(output.getvalue()))


@contextmanager
def _like_a_new_process(exercise: Exercise, output: io.StringIO) -> Iterator[None]:
    """Give an answer what it would have in a child process. Afterwards, undo what it changed."""
    in_sys: dict[str, Any] = dict.fromkeys(["stdout", "stderr", "__stdout__"], output)
    in_sys |= {"stdin": io.StringIO(), "path": [*sys.path, str(exercise.root)]}
    with ExitStack() as stack:
        stack.callback(_forget_modules, sys.modules["__main__"])
        stack.callback(_restore, vars(builtins), dict(vars(builtins)))
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        stack.enter_context(chdir(stack.enter_context(TemporaryDirectory(prefix="whichway-"))))
        stack.enter_context(patch.dict(os.environ))
        set_language(current_language())  # The answer runs in an empty context.
        stack.enter_context(patch.multiple(sys, **in_sys))
        stack.enter_context(patch.object(os, "_exit", sys.exit))  # It would end the kernel.
        stack.enter_context(patch.object(asyncio, "run", run_blocking))
        # With no shell to be found, `display` and `explore` print, and show nothing in the cell.
        for shell_class in type(InteractiveShell._instance).__mro__:
            if "_instance" in vars(shell_class):
                stack.enter_context(patch.object(shell_class, "_instance", None))
        vars(builtins).update(exit=sys.exit, quit=sys.exit)
        vars(builtins).pop("get_ipython", None)
        yield


def _restore(names: dict[str, object], before: dict[str, object]) -> None:
    names |= before
    for name in names.keys() - before.keys():
        del names[name]


def _forget_modules(main: ModuleType) -> None:
    """Put back the notebook's `__main__`, and drop the checks, which may have kept data."""
    sys.modules["__main__"] = main
    for name in [name for name in sys.modules if name.partition(".")[0] == "exercises"]:
        del sys.modules[name]


def _memory_bytes() -> int:
    """The size of Python's memory in the browser. It never shrinks."""
    from js import whichway  # Set by kit/course/site/web/start.mjs.

    return int(whichway.memoryBytes())
