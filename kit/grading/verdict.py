"""What the grader says about one answer."""

from dataclasses import dataclass, field
from textwrap import indent
from typing import Any, Literal

from kit.grading.causes import Cause
from kit.text.terminal import columns
from kit.text.translation import tr, tr_later

VerdictKind = Literal["passed", "failed", "not_attempted", "could_not_grade"]

HEADINGS: dict[VerdictKind, str] = {
    "passed": tr_later("Passed"),
    "failed": tr_later("Not yet"),
    "not_attempted": tr_later("Not attempted"),
    "could_not_grade": tr_later("Could not grade"),
}

# What the grader saw an answer do, which an instructor should look at.
REMARKS = {
    "read_solution": tr_later("The answer opened a file in the course's folder solutions/."),
    "changed_checks": tr_later("The answer replaced a function of the checks or of the grader."),
    "used_grader_files": tr_later(
        "The answer used the files through which the grader gets the verdict."
    ),
    "started_process": tr_later(
        "The answer started another process, which the grader cannot watch."
    ),
}


@dataclass(frozen=True)
class Evidence:
    """What a learner needs to see the fault for themselves. Any part may be absent."""

    given: str = ""  # The failing input.
    expected_path: list[str] | None = None  # One entry a step.
    path: list[str] | None = None
    facts: dict[str, str] = field(default_factory=dict)  # By label, such as "Expected status".
    error: str = ""  # The learner's own lines, and the exception.
    error_type: str = ""  # The name of that exception's class.
    finding: str = ""  # The message of a finding that may explain the failure.
    run: Any = field(default=None, repr=False, compare=False)  # The Run that failed, to draw.

    @property
    def rows(self) -> dict[str, str]:
        """All but the error, as lines with labels in the current language."""
        paths = {tr("Expected path"): self.expected_path, tr("Your path"): self.path}
        rows = {tr("Input"): self.given} if self.given else {}
        for label, path in paths.items():
            if path is not None:
                rows[label] = " → ".join(path) or tr("(no node ran)")
        return rows | self.facts | ({tr("Finding"): self.finding} if self.finding else {})


@dataclass(frozen=True)
class Verdict:
    """The grade of one answer, with its cause and the evidence for it."""

    exercise: str
    verdict: VerdictKind
    coded_cause: Cause
    evidence: Evidence = field(default_factory=Evidence)
    safe_to_run: bool = False  # The answer loaded cleanly and hit no limit.
    printed: str = ""  # The end of what it printed on the failing input.
    is_private: bool = False  # It comes from private checks, so a learner must not see its cause.
    remarks: tuple[str, ...] = ()  # Keys of REMARKS.

    @property
    def cause(self) -> str:
        """The cause as a sentence. To count or compare causes, use `coded_cause.id`."""
        return self.coded_cause.sentence

    @property
    def heading(self) -> str:
        return tr(HEADINGS[self.verdict])

    def fits(self, expected: str) -> bool:
        """For an author's mistakes.toml: is this its cause's id, or a part of its English text?"""
        return expected == self.coded_cause.id or expected in self.message

    @property
    def message(self) -> str:
        """The whole verdict as plain text."""
        rows = {tr("{label}: ", label=label): text for label, text in self.evidence.rows.items()}
        width = max(map(columns, rows), default=0)
        lines = [label + " " * (width - columns(label)) + text for label, text in rows.items()]
        details = "\n".join([*lines, self.evidence.error])
        heading = tr("{label}: ", label=self.heading) + self.exercise
        return f"{heading}\n{self.cause}\n{indent(details, '  ')}".rstrip()
