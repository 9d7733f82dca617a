"""A verdict, and an exercise's hints, as a notebook shows them."""

from collections.abc import Iterator
from itertools import takewhile
from xml.etree.ElementTree import Element

from kit.catalog.errors import CourseError
from kit.catalog.exercise import Exercise
from kit.grading.verdict import Evidence, Verdict
from kit.text.names import join_words
from kit.text.translation import tr
from kit.view.cards.card import Card, fold, phrase, prose
from kit.view.picture.markup import tag

_SIGNS = {"passed": "✓", "failed": "✗", "not_attempted": "○", "could_not_grade": "!"}


def report(exercise: Exercise, verdict: Verdict, warning: str = "") -> Card:
    """The verdict, with what a learner may want next, and any warning about their progress."""
    parts = describe_verdict(verdict, exercise.name)
    if warning:
        parts.append(tag("p", "ww-card-warning", f"! {warning}"))
    explanation = exercise.explanation if verdict.verdict == "passed" else ""
    if explanation:
        # `kit release` refuses a stored verdict that has a fold, so this cannot be released.
        parts.append(fold(tr("Explanation"), prose(explanation)))
        parts[-1].set("open", "open")
    parts += _next_steps(exercise, verdict)
    content = tag("div", f"ww-report ww-report-{verdict.verdict}", *parts)
    text = "\n".join(filter(None, [verdict.message, warning, explanation]))
    return Card(text, content, "report.css")


def describe_verdict(verdict: Verdict, label: str) -> list[Element]:
    """The heading, the cause and the evidence. It offers no hint and no solution."""
    heading = f"{_SIGNS[verdict.verdict]} {verdict.heading}"
    parts = [
        _header(heading, label),
        tag("p", "ww-report-cause", phrase(verdict.cause)),
    ]
    if verdict.verdict == "not_attempted" and verdict.evidence.rows:
        parts.append(tag("p", "", tr("This is what the starter does now:")))
    parts += _evidence(verdict.evidence)
    if verdict.printed:
        parts.append(fold(tr("What your code printed"), tag("pre", "", verdict.printed)))
    return parts


def hints(exercise: Exercise, wanted: str = "1") -> Card:
    """The hint with the wanted number. The later ones and the solution are folded beneath it."""
    count = len(exercise.hints)
    numbers = [str(number) for number in range(1, count + 1)]
    if wanted not in numbers:
        raise CourseError(
            tr(
                "{exercise} has no hint {wanted!r}. Choose {numbers}.",
                exercise=exercise.name,
                wanted=wanted,
                numbers=join_words(numbers, "or"),
            )
        )
    number = int(wanted)
    heading, hint = _hint_title(number, count), exercise.hints[number - 1]
    parts = [
        _header(heading, exercise.name),
        prose(hint),
        _nested_hints(exercise, start=number + 1),
    ]
    text = tr("{heading}: {hint}", heading=heading, hint=hint)
    if number < count:
        command = f"%hint {exercise.name} {number + 1}"
        text += "\n" + tr("For the next hint, run `{command}`.", command=command)
    return Card(text, tag("div", "ww-report ww-report-hints", *parts), "report.css")


def _hint_title(number: int, count: int) -> str:
    return tr("Hint {number} of {count}", number=number, count=count)


def _header(heading: str, label: str) -> Element:
    name = tag("span", "ww-report-name", f" {label}")
    return tag("div", "ww-report-header", tag("strong", "", heading), name)


def _next_steps(exercise: Exercise, verdict: Verdict) -> Iterator[Element]:
    if verdict.verdict == "passed":
        if exercise.has_solution:
            yield fold(tr("Compare with the course's solution"), tag("pre", "", exercise.solution))
        if exercise.has_alternative:
            yield fold(tr("See another way to do it"), tag("pre", "", exercise.alternative))
    elif verdict.verdict == "not_attempted":
        # Lessons are stored with this verdict, so it must not contain a hint.
        command = f"%hint {exercise.name}"
        offer = tr("For a hint, run `{command}` in a new cell.", command=command)
        yield tag("p", "ww-card-aside", phrase(offer))
    else:
        yield _nested_hints(exercise, start=1)


def _nested_hints(exercise: Exercise, start: int) -> Element:
    """Each hint holds the next, and the last holds the solution if this copy has it."""
    texts = exercise.hints
    nested = tag("p", "ww-card-aside", tr("That was the last hint."))
    if exercise.has_solution:
        nested = fold(tr("Show the solution"), tag("pre", "", exercise.solution))
    for number in range(len(texts), start - 1, -1):
        nested = fold(_hint_title(number, len(texts)), prose(texts[number - 1]), nested)
    return nested


def _evidence(evidence: Evidence) -> Iterator[Element]:
    cells = {label: tag("td", "", text) for label, text in evidence.rows.items()}
    if evidence.expected_path and evidence.path:
        pairs = zip(evidence.expected_path, evidence.path, strict=False)
        agreed = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        cells[tr("Expected path")] = _path(evidence.expected_path, agreed, "ww-report-wanted")
        cells[tr("Your path")] = _path(evidence.path, agreed, "ww-report-astray")
    if cells:
        rows = [tag("tr", "", tag("th", "", label), cell) for label, cell in cells.items()]
        yield tag("table", "", tag("tbody", "", *rows))
    if evidence.error:
        yield tag("pre", "", evidence.error)


def _path(steps: list[str], agreed: int, differing: str) -> Element:
    """The steps in a row, in bold from the first step at which the two paths differ."""
    parts = []
    for index, step in enumerate(steps):
        name, classes = ("span", "") if index < agreed else ("strong", differing)
        parts += [tag("span", "", " → "), tag(name, f"ww-report-step {classes}".strip(), step)]
    return tag("td", "ww-report-path", *parts[1:])
