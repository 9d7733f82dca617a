"""Run an answer and its checks in this process, and return the verdict. A host calls this."""

import builtins
import io
import linecache
import sys
from collections.abc import Sequence
from pathlib import Path
from traceback import format_exc
from types import ModuleType
from typing import NoReturn

from kit.grading.answer import Answer
from kit.grading.cases import Case, Failure
from kit.grading.causes import Cause
from kit.grading.check_causes import cause_from_checks
from kit.grading.checks import load_check
from kit.grading.tracebacks import (
    ANSWER_FILE,
    cause_of,
    format_traceback,
    learners_lines,
    running_lines,
)
from kit.grading.verdict import Evidence, Verdict


def judge(root: Path, checks_file: Path, source: str, needs: Sequence[str] = ()) -> Verdict:
    """Run the answer, and pass it to the exercise's `check`.

    This replaces `__main__`, `input` and the package `exercises`, and does not restore them.
    """
    name = checks_file.parent.name
    loaded = False
    try:
        check = load_check(root, checks_file)
        namespace = _run_as_cell(source)
        loaded = True
        Case()  # The verdict leaves out what the answer printed up to here.
        check(Answer(namespace, needs))
    except Failure as failure:
        cause = failure.cause
        if not isinstance(cause, Cause):
            cause = cause_from_checks(cause, failure.__traceback__)
        return Verdict(name, "failed", cause, failure.evidence, safe_to_run=loaded)
    except BaseException as error:
        if learners_lines(error):
            evidence = Evidence(error=format_traceback(error))
            return Verdict(name, "failed", cause_of(error), evidence, loaded)
        evidence = Evidence(error=format_exc(-2))
        return Verdict(name, "could_not_grade", Cause("checks_broke"), evidence, loaded)
    return Verdict(name, "passed", Cause("passed"), safe_to_run=True)


def _run_as_cell(source: str) -> dict[str, object]:
    """Run the answer as a notebook runs a cell, and return the names that it defines."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(builtins).update(input=_refuse_input, display=print)
    linecache.cache[ANSWER_FILE] = len(source), None, list(io.StringIO(source)), ANSWER_FILE
    try:
        exec(compile(source, ANSWER_FILE, "exec"), vars(module))
    except Failure:
        raise
    except BaseException as error:
        raise Failure(cause_of(error), Evidence(error=format_traceback(error))) from None
    return vars(module)


def _refuse_input(prompt: object = "") -> NoReturn:
    raise Failure(Cause("called_input"), Evidence(error=running_lines()))
