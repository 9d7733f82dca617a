"""What an instructor reads after grading a class."""

from collections import Counter
from collections.abc import Iterator

from kit.course.gradebook.gradebook import Gradebook
from kit.grading.verdict import HEADINGS

EXERCISES_SHOWN = 5
CAUSES_SHOWN = 3


def summary(gradebook: Gradebook) -> str:
    results = Counter(result for row in gradebook.rows for result in row.results.values())
    tally = " ".join(f"{heading}: {results[result]}." for result, heading in HEADINGS.items())
    lines = [f"Students: {len(gradebook.rows)}. {tally}"]
    in_doubt = "Left out of the file to import" if gradebook.platforms else "In doubt"
    sections = {
        "Hardest exercises": _hardest_exercises(gradebook),
        "To look at": _notes(gradebook),
        in_doubt: (f"{row.student}: {doubt}" for row in gradebook.rows for doubt in row.doubts),
    }
    for heading, section in sections.items():
        if entries := [f"  {_printable(entry)}" for entry in section]:
            lines += ["", heading, *entries]
    return "\n".join(lines)


def _hardest_exercises(gradebook: Gradebook) -> Iterator[str]:
    for name in gradebook.hardest_exercises()[:EXERCISES_SHOWN]:
        tally = gradebook.tally(name)
        yield f"{name}: {tally['failed']} failed, {tally['passed']} passed"
        for cause in gradebook.common_causes(name, with_private=True)[:CAUSES_SHOWN]:
            yield f"{cause.students:5} × {cause.sentence}"


def _notes(gradebook: Gradebook) -> Iterator[str]:
    for row in gradebook.rows:
        yield from (f"{row.student}: {note}" for note in row.notes)
    for name in gradebook.other_files:
        yield f"{name}: This was not graded, because it is not a folder, a notebook or a zip."


def _printable(text: str) -> str:
    """Replace control characters, so that a student's text cannot control the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
