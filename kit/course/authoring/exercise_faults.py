"""Check that an exercise tells right from wrong, and does so alike in every language."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import indent

from kit.catalog.exercise import Exercise
from kit.grading.grader import grade
from kit.grading.private import grade_fully
from kit.grading.verdict import Verdict
from kit.text.translation import speaking

_STARTER = "The starter"
_TWO_WORDS = re.compile(r"[A-Za-z]+ [a-z]+")


def exercise_faults(exercise: Exercise, uses: int, translations: Sequence[str]) -> Iterator[str]:
    if uses != 1:
        yield f"The lessons have {uses} `%%exercise {exercise.name}` cells. Give it exactly one."
    if len(exercise.hints) not in (2, 3):
        yield f"hints.md has {len(exercise.hints)} parts. Write two or three, with --- between."
    verdicts = _verdicts(exercise)
    yield from _answer_faults(exercise, verdicts)
    yield from _mistake_faults(exercise, verdicts)
    for language in translations:
        yield from _differences(exercise.in_language(language), verdicts)


def _verdicts(exercise: Exercise) -> dict[str, Verdict]:
    """The verdict on each answer that the course has, by its name in a message."""
    answers = {"solution.py": exercise.solution, "alternative.py": exercise.alternative}
    answers |= {_name_of(mistake.name): mistake.source for mistake in exercise.mistakes}
    with speaking(exercise.language):
        verdicts = {name: grade_fully(exercise, source) for name, source in answers.items()}
        return {_STARTER: grade(exercise, exercise.starter)} | verdicts


def _answer_faults(exercise: Exercise, verdicts: dict[str, Verdict]) -> Iterator[str]:
    starter = verdicts[_STARTER]
    if starter.verdict == "passed":
        yield "The starter passes. Leave something to do, or check for more."
    elif starter.verdict != "not_attempted":
        yield f"The starter cannot be graded.\n{_quoted(starter)}"
    if exercise.alternative == exercise.solution:
        yield "alternative.py is a copy of solution.py. Give it another shape."
    for file in ("solution.py", "alternative.py"):
        if verdicts[file].verdict != "passed":
            yield f"{file} does not pass. Fix it or the checks.\n{_quoted(verdicts[file])}"


def _mistake_faults(exercise: Exercise, verdicts: dict[str, Verdict]) -> Iterator[str]:
    mistakes = exercise.mistakes
    if len(mistakes) < 2:
        yield "mistakes.toml needs at least two known mistakes."
    messages = Counter(mistake.message for mistake in mistakes)
    for name, _, message in mistakes:
        mistake = _name_of(name)
        verdict = verdicts[mistake]
        if verdict.verdict == "passed":
            yield f"{mistake} passes. Add a check that catches it."
        elif verdict.verdict == "could_not_grade" or not verdict.fits(message):
            yield f"{mistake} should fail with {message!r}.\n{_quoted(verdict)}"
        elif messages[message] > 1 or not message.strip():
            yield f"{mistake} has no message of its own. Have the checks tell it apart."


def _differences(exercise: Exercise, english_verdicts: dict[str, Verdict]) -> Iterator[str]:
    for name, verdict in _verdicts(exercise).items():
        english = english_verdicts[name]
        if _meaning(verdict) != _meaning(english):
            yield (
                f"{name} gets {_meaning(english)} in English, but {_meaning(verdict)} in "
                f"{exercise.language}. No check may read a text that is translated.\n"
                f"{_quoted(verdict)}"
            )
        elif not verdict.is_private:  # A learner never reads what the private checks say.
            for text in sorted(_own_words(verdict) & _own_words(english)):
                yield (
                    f"The checks say {text!r} in {exercise.language} too. Write it with `tr` "
                    f"from kit.grading.words, run `kit translate {exercise.language}`, and "
                    "translate it."
                )


def _meaning(verdict: Verdict) -> str:
    return f"`{verdict.verdict}` with the cause {verdict.coded_cause.id!r}"


def _own_words(verdict: Verdict) -> set[str]:
    """The sentence and the labels that the checks wrote."""
    if verdict.coded_cause.kind != "check":
        return set()
    return {verdict.cause, *filter(_TWO_WORDS.match, verdict.evidence.facts)}


def _name_of(mistake: str) -> str:
    return f"The mistake {mistake!r}"


def _quoted(verdict: Verdict) -> str:
    return indent(verdict.message, "  ")
