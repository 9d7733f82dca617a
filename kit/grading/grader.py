"""Grade an answer. The notebook, the command line and the gradebook all call this."""

import io
import re
from collections.abc import Callable
from pathlib import Path

from kit.catalog.exercise import Exercise
from kit.grading.causes import Cause
from kit.grading.hosts.host import default_host
from kit.grading.limits import Limits
from kit.grading.needs import missing_package
from kit.grading.same_code import bare_code
from kit.grading.symptom import symptom_in
from kit.grading.verdict import Verdict

LIMITS = Limits()

Grader = Callable[[Exercise, str], Verdict]


def grade(exercise: Exercise, source: str, *, limits: Limits = LIMITS) -> Verdict:
    """Run the checks on an answer. Several threads may do so at once."""
    if len(source.encode(errors="replace")) > limits.source_bytes:
        return _too_large(exercise, limits)
    if re.search("[\0\ud800-\udfff]", source):
        return Verdict(exercise.name, "could_not_grade", Cause("not_utf8"))
    if missing := missing_package(exercise.needs):
        cause = Cause("missing_package", missing._asdict())
        return Verdict(exercise.name, "could_not_grade", cause)
    source = io.StringIO(source.removeprefix("\ufeff"), newline=None).read()
    try:
        verdict = default_host()(exercise, source, limits)
    except OSError as error:
        cause = Cause("grader_failed", {"problem": str(error.strerror)})
        return Verdict(exercise.name, "could_not_grade", cause)

    # A starter is checked like any answer, so that `kit verify` notices one that passes.
    if verdict.verdict == "failed" and bare_code(source) == bare_code(exercise.starter):
        cause, symptom = Cause("starter"), symptom_in(verdict.evidence)
        return Verdict(exercise.name, "not_attempted", cause, symptom, verdict.safe_to_run)
    return verdict


def grade_file(exercise: Exercise, path: str | Path, *, grader: Grader = grade) -> Verdict:
    """Grade a `.py` file."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(LIMITS.source_bytes + 1)
    except OSError as error:
        cause = Cause("unreadable", {"problem": str(error.strerror)})
        return Verdict(exercise.name, "could_not_grade", cause)
    if len(content) > LIMITS.source_bytes:
        return _too_large(exercise, LIMITS)
    return grader(exercise, content.decode("utf-8", errors="surrogateescape"))


def _too_large(exercise: Exercise, limits: Limits) -> Verdict:
    cause = Cause("too_large", {"kilobytes": str(limits.source_bytes // 1000)})
    return Verdict(exercise.name, "could_not_grade", cause)
