"""The seam between the grader and the place where an answer runs."""

import sys
from collections.abc import Callable

from kit.catalog.exercise import Exercise
from kit.grading.limits import Limits
from kit.grading.verdict import Verdict

# A host runs `kit.grading.judge.judge` on an answer's source, and stops it at the limits.
Host = Callable[[Exercise, str, Limits], Verdict]


def default_host() -> Host:
    """The host for this platform."""
    if sys.platform == "emscripten":
        from kit.grading.hosts.in_process import grade_in_process

        return grade_in_process
    from kit.grading.hosts.process import grade_in_child  # Only this host needs psutil.

    return grade_in_child
