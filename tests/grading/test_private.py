"""Private checks are run, or the grading is refused. They are never skipped."""

import pytest

from kit.catalog.course import read_course
from kit.catalog.errors import CourseError
from kit.course.gradebook.grade_class import grade_class
from kit.course.gradebook.outputs import Outputs
from kit.grading.exercise import load
from kit.grading.private import grade_fully, refuse_unused_checks
from tests.course.tiny import FITTED, PRIVATE_CHECKS, add_exercise, write


@pytest.mark.parametrize(
    "file",
    [
        "solutions/03_old_lesson/double/private_checks.py",
        "solutions/old_name/private_checks.py",
        "solutions/private_checks.py",
        "solutions/double/private_check.py",
        "solutions/double/Private-Checks.py",
        "solutions/double/private_checks.py.txt",
        "solutions/double/checks.py",
        "solutions/double/marking.py",
        "exercises/double/private_check.py",
    ],
)
def test_checks_in_the_wrong_place_stop_the_grading(tmp_path, file):
    add_exercise(tmp_path, "double")
    write(tmp_path / file, PRIVATE_CHECKS)
    write(tmp_path / "class/ann/double.py", FITTED)
    with pytest.raises(CourseError, match=f"{file}.* solutions/.*/private_checks.py"):
        grade_class(tmp_path / "class", Outputs(), read_course(tmp_path))


def test_one_answer_is_not_graded_without_the_checks_of_a_folder_that_has_moved(tmp_path):
    add_exercise(tmp_path, "double")
    write(tmp_path / "solutions/double/private_checks.py", PRIVATE_CHECKS)
    (tmp_path / "exercises/05_new").mkdir()
    (tmp_path / "exercises/double").rename(tmp_path / "exercises/05_new/double")
    with pytest.raises(CourseError, match=r"Make it solutions/05_new/double/private_checks\.py"):
        grade_fully(load("double", tmp_path), FITTED)


def test_private_checks_can_have_a_backup_and_modules_of_their_own(tmp_path):
    add_exercise(tmp_path, "double")
    write(
        tmp_path / "solutions/double/private_checks.py", "from solutions.double.more import check"
    )
    write(tmp_path / "solutions/double/private_checks.py~", "")
    write(tmp_path / "solutions/double/more.py", PRIVATE_CHECKS)
    refuse_unused_checks(tmp_path)
    assert grade_fully(load("double", tmp_path), FITTED).cause == "It fails on 7351."
