"""Grading an answer: the one way in for the notebook, the command line and a whole class."""

import io
import json
import os
import re
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from kit.grading.exercise import Exercise
from kit.grading.hosts.process import run_child
from kit.grading.hosts.shared_folder import NEXT_INPUT, SharedFolder
from kit.grading.limits import Limits
from kit.grading.verdict import Evidence, Verdict

LIMITS = Limits()

_NOT_UTF8 = "The answer is not UTF-8 text. Save it with the encoding UTF-8 and try again."
_PRINTED_BYTES = 1500


def grade(exercise: Exercise, source: str, *, limits: Limits = LIMITS) -> Verdict:
    """Run the checks on an answer in a child process. Several threads may do so at once."""
    if len(source.encode(errors="replace")) > limits.source_bytes:
        return _too_large(exercise, limits)
    if re.search("[\0\ud800-\udfff]", source):
        return Verdict(exercise.name, "could_not_grade", _NOT_UTF8)
    source = io.StringIO(source.removeprefix("\ufeff"), newline=None).read()
    try:
        verdict = _grade_in_child(exercise, source, limits)
    except OSError as error:
        cause = f"The grader could not run: {error.strerror}. Try again."
        return Verdict(exercise.name, "could_not_grade", cause)

    # A starter is checked like any answer, so that one which passes is found out.
    if verdict.verdict == "failed" and _code_lines(source) == _code_lines(exercise.starter):
        cause = "This is still the starter. Change it, then run it again."
        return Verdict(exercise.name, "not_attempted", cause, safe_to_run=verdict.safe_to_run)
    return verdict


def grade_file(exercise: Exercise, path: str | Path, *, limits: Limits = LIMITS) -> Verdict:
    """Grade a `.py` file."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(limits.source_bytes + 1)
    except OSError as error:
        cause = f"The answer could not be read: {error.strerror}."
        return Verdict(exercise.name, "could_not_grade", cause)
    if len(content) > limits.source_bytes:
        return _too_large(exercise, limits)
    return grade(exercise, content.decode("utf-8", errors="surrogateescape"), limits=limits)


def _grade_in_child(exercise: Exercise, source: str, limits: Limits) -> Verdict:
    with TemporaryDirectory(prefix="whichway-", ignore_cleanup_errors=True) as folder:
        shared = SharedFolder(folder)
        shared.home.mkdir()
        shared.answer.write_text(source, encoding="utf-8")
        arguments = [exercise.name, str(exercise.root.resolve()), folder, str(limits.wall_seconds)]
        if exceeded := run_child(arguments, shared, limits):
            return Verdict(exercise.name, exceeded.result, exceeded.cause, _last_heartbeat(shared))
        if not shared.verdict.exists():
            cause = "Python stopped before the checks were done. Your code exited or crashed it."
            return Verdict(exercise.name, "failed", cause, printed=_printed(shared))
        sent = json.loads(shared.verdict.read_bytes())
        verdict = Verdict(**sent | {"evidence": Evidence(**sent["evidence"])})
        return (
            verdict if verdict.verdict == "passed" else replace(verdict, printed=_printed(shared))
        )


def _too_large(exercise: Exercise, limits: Limits) -> Verdict:
    cause = (
        f"The answer is over {limits.source_bytes // 1000} KB. Hand in only the exercise's code."
    )
    return Verdict(exercise.name, "could_not_grade", cause)


def _last_heartbeat(shared: SharedFolder) -> Evidence:
    """The input and the line at which the child was stopped. Old news might blame the wrong one."""
    with suppress(FileNotFoundError):
        if time.time() - shared.heartbeat.stat().st_mtime < 1:
            return Evidence(**json.loads(shared.heartbeat.read_bytes()))
    return Evidence()


def _printed(shared: SharedFolder) -> str:
    with shared.output.open("rb") as output:
        output.seek(max(0, output.seek(0, os.SEEK_END) - _PRINTED_BYTES))
        return output.read().decode("utf-8", errors="replace").rpartition(NEXT_INPUT)[2].strip()


def _code_lines(source: str) -> list[str]:
    lines = [line.rstrip() for line in source.splitlines()]
    return [line for line in lines if line and not line.lstrip().startswith("#")]
