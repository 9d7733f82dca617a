"""A cause has an id that does not depend on the values in its sentence."""

from kit.grading.grader import grade
from tests.grading.courses import small_exercise

CHECKS = """
from kit.grading.cases import Case

RULES = {"low": "That is too low.", "high": "That is too high."}

def check(answer):
    rule, value = answer.value("rule"), answer.value("value")
    Case().require(rule != "joined", "It is " + str(value))
    Case().fail(RULES.get(rule) or f"{value} is not allowed, and {value} is what you gave.")
"""


def test_each_sentence_in_the_checks_has_one_id(tmp_path):
    exercise = small_exercise(tmp_path, checks=CHECKS)

    def cause_id(rule, value):
        return grade(exercise, f"rule, value = {rule!r}, {value}").coded_cause.id

    assert cause_id("low", 1) == "check:exercises.small.checks:4:16"
    assert cause_id("high", 1) == "check:exercises.small.checks:4:44"
    assert cause_id("other", 1) == cause_id("other", 2) == "check:exercises.small.checks:9:35"
    assert cause_id("joined", 1) == cause_id("joined", 2) == "check:exercises.small.checks:8"


def test_the_graders_own_causes_have_ids(doubling):
    ids = [grade(doubling, source).coded_cause.id for source in ["{}[1]", "1 / 0", "x = 1"]]
    assert ids == ["raised:KeyError", "raised:ZeroDivisionError", "missing_name:double"]
