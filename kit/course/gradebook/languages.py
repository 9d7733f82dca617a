"""Tell which edition a student worked in, and say their marks again in its language.

Marks are always made in English, so that they cannot depend on the language.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from kit.catalog.course import Course
from kit.catalog.exercise import Exercise
from kit.course.gradebook.strays import given_texts
from kit.grading.grader import Grader
from kit.grading.verdict import Verdict


class Editions:
    """Recognises each edition of a course by the lines that no other edition has."""

    def __init__(self, course: Course) -> None:
        self._languages: dict[str, str | None] = {}
        for language in course.languages if len(course.languages) > 1 else []:
            edition = course.in_language(language)
            starters = (exercise.starter for exercise in edition.exercises.values())
            for line in _lines([*given_texts(edition), *starters]):
                self._languages[line] = None if line in self._languages else language

    def language_of(self, texts: Iterable[str]) -> str | None:
        """None if nothing that was translated is left in these texts."""
        return commonest(filter(None, map(self._languages.get, _lines(texts))))


def commonest(languages: Iterable[str]) -> str | None:
    return next((language for language, _ in Counter(sorted(languages)).most_common(1)), None)


def retold(verdict: Verdict, exercise: Exercise, code: str, grader: Grader) -> Verdict:
    """The same verdict, in the exercise's language.

    The checks write their words as they run, so a failure that they found is run a second time.
    """
    if verdict.verdict != "failed" or verdict.is_private or not verdict.safe_to_run:
        return verdict
    again = grader(exercise, code)
    if again.coded_cause.id != verdict.coded_cause.id or again.is_private:
        return verdict  # The answer does not do the same each time.
    return replace(verdict, coded_cause=again.coded_cause, evidence=again.evidence)


def _lines(texts: Iterable[str]) -> set[str]:
    return {line.strip() for text in texts for line in text.splitlines()}
