import pytest

from kit.grading.exercise import load
from kit.grading.grader import grade
from tests.course.tiny import RIGHT, TRIPLE, add_exercise, write


@pytest.mark.parametrize(("first", "second"), [("a", "b"), ("01_one/a", "02_two/b")])
def test_checks_import_each_other_whatever_else_is_called_exercises(
    tmp_path, monkeypatch, first, second
):
    write(tmp_path / "elsewhere/exercises.py", "raise ImportError('The wrong module.')")
    monkeypatch.syspath_prepend(tmp_path / "elsewhere")
    add_exercise(tmp_path, first)
    add_exercise(tmp_path, second, {"checks.py": "from exercises.a.checks import check"})
    exercise = load("b", tmp_path)
    assert grade(exercise, RIGHT).verdict == "passed"
    assert grade(exercise, TRIPLE).cause == "That is too large."
