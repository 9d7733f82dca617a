"""The results of a class. To save memory, a row keeps only what the tables need."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kit.course.gradebook.platforms import Platform
from kit.course.gradebook.worksheet import Account, Worksheet
from kit.grading.causes import Cause
from kit.grading.verdict import VerdictKind
from kit.text.translation import ENGLISH, current_language, tr


@dataclass
class Row:
    student: str  # Each row has a different name.
    platform: Platform | None
    id: str
    is_late: bool
    notes: list[str]  # What the instructor should look at.
    accounts: Sequence[Account] = ()  # Who gets the mark on the platform.
    doubts: list[str] = field(default_factory=list)  # Why the mark, or its owner, is not certain.
    results: dict[str, VerdictKind] = field(default_factory=dict)
    causes: dict[str, Cause] = field(default_factory=dict)  # For each failed exercise.
    private: set[str] = field(default_factory=set)  # The failures whose cause is not for learners.
    language: str = ENGLISH  # Of the student's page.
    page_causes: dict[str, Cause] = field(default_factory=dict)  # `causes` in that language.

    @property
    def is_complete(self) -> bool:
        return "could_not_grade" not in self.results.values()

    def score(self, points: dict[str, float]) -> float:
        return sum(points[name] for name, result in self.results.items() if result == "passed")


class CommonCause(NamedTuple):
    students: int
    sentence: str


@dataclass
class Gradebook:
    points: dict[str, float]  # For each exercise that was graded, in the course's order.
    rows: list[Row]
    other_files: list[str]
    worksheet: Worksheet | None = None

    @property
    def max_score(self) -> float:
        return sum(self.points.values())

    @property
    def platforms(self) -> list[Platform]:
        return sorted({row.platform for row in self.rows if row.platform})

    @property
    def language(self) -> str:
        """Of the page for the class: that of the students' pages, or English if they differ."""
        languages = {row.language for row in self.rows}
        return languages.pop() if len(languages) == 1 else ENGLISH

    def can_import_to(self, platform: Platform) -> bool:
        """Only in Canvas is the id in a file's name always that of a person."""
        return platform in ("canvas", self.worksheet and self.worksheet.platform)

    def tally(self, exercise: str) -> Counter[VerdictKind]:
        return Counter(row.results[exercise] for row in self.rows)

    def hardest_exercises(self) -> list[str]:
        """Each exercise that anyone failed. The one with the most failures is first."""
        failures = {name: self.tally(name)["failed"] for name in self.points}
        return sorted(filter(failures.get, failures), key=lambda name: -failures[name])

    def common_causes(self, exercise: str, *, with_private: bool) -> list[CommonCause]:
        """The causes of an exercise's failures. The commonest is first."""
        by_id: dict[str, Counter[str]] = {}
        for row in self.rows:
            causes = row.causes if current_language() == ENGLISH else row.page_causes
            if cause := causes.get(exercise):
                if exercise in row.private and not with_private:
                    cause = Cause("private_check")
                by_id.setdefault(cause.id, Counter())[cause.sentence] += 1
        return sorted(map(_common_cause, by_id.values()), key=lambda cause: -cause.students)


def _common_cause(sentences: Counter[str]) -> CommonCause:
    """Causes with one id can have different sentences. The most common sentence is shown."""
    [(sentence, _)] = sentences.most_common(1)
    if len(sentences) > 1:
        sentence = tr("{cause} (or the same with other values)", cause=sentence)
    return CommonCause(sentences.total(), sentence)


def format_points(points: float) -> str:
    return f"{points:.4f}".rstrip("0").rstrip(".")
