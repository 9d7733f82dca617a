"""What an instructor reads after grading a class."""

from collections import Counter
from collections.abc import Iterator

from kit.course.gradebook.table import Gradebook
from kit.grading.causes import Cause
from kit.grading.verdict import HEADINGS

EXERCISES_SHOWN = 5
CAUSES_SHOWN = 3


def summary(gradebook: Gradebook) -> str:
    results = Counter(result for row in gradebook.rows for result in row.results.values())
    tally = " ".join(f"{heading}: {results[result]}." for result, heading in HEADINGS.items())
    lines = [f"Students: {len(gradebook.rows)}. {tally}"]
    sections = {"Hardest exercises": _hardest_exercises(gradebook), "To look at": _notes(gradebook)}
    for heading, section in sections.items():
        if entries := [f"  {_printable(entry)}" for entry in section]:
            lines += ["", heading, *entries]
    return "\n".join(lines)


def _hardest_exercises(gradebook: Gradebook) -> Iterator[str]:
    for name, causes in gradebook.failures_by_exercise()[:EXERCISES_SHOWN]:
        passed = sum(row.results[name] == "passed" for row in gradebook.rows)
        yield f"{name}: {len(causes)} failed, {passed} passed"
        for cause_id, count in Counter(cause.id for cause in causes).most_common(CAUSES_SHOWN):
            yield f"{count:5} × {_example([cause for cause in causes if cause.id == cause_id])}"


def _example(causes: list[Cause]) -> str:
    """The commonest sentence of causes that share an id. The values in them may differ."""
    [(sentence, count)] = Counter(cause.sentence for cause in causes).most_common(1)
    return sentence if count == len(causes) else f"{sentence} (or the same with other values)"


def _notes(gradebook: Gradebook) -> Iterator[str]:
    for row in gradebook.rows:
        yield from (f"{row.student}: {note}" for note in row.notes)
    for name in gradebook.other_files:
        yield f"{name}: Not graded, as it is neither a folder nor a notebook."


def _printable(text: str) -> str:
    """Replace control characters, so that a student's text cannot control the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
