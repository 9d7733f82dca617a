import pytest

from kit.grading.exercise import load
from kit.grading.grader import grade
from kit.grading.symptom import symptom_in
from kit.grading.verdict import Evidence


def test_a_broken_starter_shows_its_symptom_and_is_not_attempted():
    exercise = load("misspelt_destination")
    verdict = grade(exercise, exercise.starter)
    assert verdict.verdict == "not_attempted"
    assert verdict.evidence.rows == {
        "Input": "connecting=False, length=150",
        "Expected path": "scan → large_items",
        "Your path": "scan",
    }


def test_an_error_is_shown_by_its_type_alone():
    error = "line 3, in route: return name\nKeyError: 'blet'.\nDid you mean 'belt'?"
    evidence = Evidence("x=1", error=error, error_type="KeyError")
    assert symptom_in(evidence) == Evidence("x=1", facts={"Error": "KeyError"})


@pytest.mark.parametrize(
    "evidence",
    [
        Evidence(error="NameError: name 'graph' is not defined", error_type="NameError"),
        Evidence("f(1)", error_type="NotImplementedError"),
        Evidence("x=1", ["a"], ["a"], finding="Remove the edge."),
    ],
)
def test_a_blank_or_a_fault_that_cannot_be_seen_shows_nothing(evidence):
    assert symptom_in(evidence) == Evidence()
