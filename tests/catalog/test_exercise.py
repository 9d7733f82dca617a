import inspect

import pytest

from kit.catalog.course import read_course
from kit.examples import refund
from kit.grading.exercise import load
from kit.grading.grader import grade
from tests.grading.courses import small_exercise


@pytest.mark.slow
@pytest.mark.parametrize("name", ["refund_graph", "revision_limit", "revision_verdict"])
def test_a_fixed_exercise_tells_its_mistakes_apart(name):
    exercise = load(name)
    answers = [exercise.starter, exercise.solution, exercise.alternative]
    verdicts = [grade(exercise, source).verdict for source in answers]
    assert verdicts == ["not_attempted", "passed", "passed"]
    expected = [mistake.message for mistake in exercise.mistakes]
    for mistake in exercise.mistakes:
        verdict = grade(exercise, mistake.source)
        assert list(filter(verdict.fits, expected)) == [mistake.message]


def test_the_example_refund_graph_meets_the_contract():
    source = inspect.getsource(refund)
    assert grade(load("refund_graph"), source).verdict == "passed"


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(
        ValueError, match=r"no exercise 'refund-graph'\. Did you mean 'refund_graph'"
    ):
        load("refund-graph")


def test_a_folder_of_leftovers_is_no_exercise(doubling):
    (doubling.root / "exercises/renamed/__pycache__").mkdir(parents=True)
    assert list(read_course(doubling.root).exercises) == ["small"]


def test_hints_are_parted_by_rules(doubling):
    file = doubling.root / "exercises/small/hints.md"
    file.write_text("想一想 --- so.\n\n---\n\nTwo.\n", encoding="utf-8-sig", newline="\r\n")
    assert doubling.hints == ["想一想 --- so.", "Two."]


def test_a_mistake_is_the_solution_with_its_edits(tmp_path):
    table = '[squares]\nedits = [["+", "*"]]\nmessage = "Double"'
    assert small_exercise(tmp_path, mistakes=table).mistakes == [
        ("squares", "def double(n):\n    return n * n\n", "Double")
    ]


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ({}, "solutions/small/mistakes.toml is missing"),
        ({"mistakes": "[oops"}, "Fix solutions/small/mistakes.toml"),
        ({"mistakes": "[a]\nedits = []"}, "a.message is missing"),
        ({"mistakes": '[a]\nedits = [["-", ""]]\nmessage = "m"'}, "holds 0 times"),
        ({"mistakes": '[a]\nedits = [["n", ""]]\nmessage = "m"'}, "holds 4 times"),
    ],
)
def test_faulty_mistakes_say_what_to_fix(tmp_path, tables, words):
    with pytest.raises(ValueError, match=words):
        list(small_exercise(tmp_path, **tables).mistakes)
