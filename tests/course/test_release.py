"""The learners' copy works for a learner, and holds nothing private."""

import pytest
from nbformat.v4 import new_code_cell, new_output

from kit.catalog.course import read_course
from kit.catalog.errors import CourseError
from kit.catalog.folders import files_in
from kit.course.authoring.links import broken_links
from kit.course.authoring.verify import verify
from kit.course.release import release
from kit.grading.grader import grade
from kit.grading.private import grade_fully
from kit.view.cards.report import hints, report
from tests.course.tiny import (
    CHECKS,
    FITTED,
    PRIVATE_CHECKS,
    RIGHT,
    STARTER,
    TRIPLE,
    add_exercise,
    write,
    write_notebook,
)

CELL = f"%%exercise double\n{STARTER}"


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "我的 课"
    add_exercise(root, "double", {"checks.py": f"import shared\n{CHECKS}"})
    write(root / "shared.py", "")
    write(root / "answers_for_the_exam.py", RIGHT)
    write(root / "solutions/double/private_checks.py", PRIVATE_CHECKS)
    write(root / "course.toml", "version = 1  # 7351\npoints = {double = 2.5}")
    write_notebook(root / "notebooks/20_own.ipynb", CELL)
    write_notebook(root / "notebooks/.ipynb_checkpoints/20_own.ipynb", RIGHT)
    return root


@pytest.fixture
def out(tmp_path):
    return tmp_path / "learners"


def test_the_copy_holds_only_what_a_learner_needs(root, out):
    copy = release(read_course(root), out)
    files = {path.relative_to(out).as_posix(): path for path in out.rglob("*") if path.is_file()}
    assert set(files) == {
        *(f"exercises/double/{name}" for name in ["checks.py", "hints.md", "starter.py"]),
        *["course.toml", "release.json", "notebooks/20_own.ipynb", "shared.py"],
    }
    assert b"7351" not in files["course.toml"].read_bytes()
    assert copy.points == {"double": 2.5}
    with pytest.raises(CourseError, match="is a learners' copy"):
        verify(copy)


@pytest.mark.slow
def test_a_learner_gets_verdicts_and_hints_but_only_the_instructor_runs_private_checks(root, out):
    original = read_course(root).exercise("double")
    exercise = release(read_course(root), out).exercise("double")
    cards = [report(exercise, grade(exercise, answer)) for answer in (FITTED, TRIPLE)]
    passed, failed, hinted = (card._repr_html_() for card in [*cards, hints(exercise)])
    assert "Passed" in passed
    assert "Multiply." in failed and "Multiply." in hinted
    assert "solution" not in passed + failed + hinted

    assert grade(original, FITTED).verdict == "passed"
    verdict = grade_fully(original, FITTED)
    assert (verdict.cause, verdict.is_private) == ("It fails on 7351.", True)
    assert grade_fully(original, RIGHT).verdict == "passed"
    assert not grade_fully(original, TRIPLE).is_private


@pytest.mark.slow
def test_bundled_lessons_are_copied_without_their_solutions_or_broken_links(root, out):
    write(root / "course.toml", "version = 1\nbundled_lessons = [4]")
    course = read_course(root)
    copy = release(course, out)
    assert copy.points == course.points
    assert list(broken_links(copy.lesson("4").path, copy)) == []
    for name, exercise in copy.exercises.items():
        assert not exercise.has_solution
        assert grade(exercise, course.exercise(name).solution).verdict == "passed"


def test_a_second_release_updates_the_copy_but_never_overwrites_an_edit(root, out):
    write_notebook(root / "notebooks/21_dropped.ipynb", "1")
    release(read_course(root), out)
    (root / "notebooks/21_dropped.ipynb").unlink()
    write(root / "exercises/double/hints.md", "A new hint.")
    write(out / "notebooks/notes.txt", "mine")
    assert release(read_course(root), out).exercise("double").hints == ["A new hint."]
    assert list(files_in(out / "notebooks")) == ["20_own.ipynb", "notes.txt"]

    write(out / "notebooks/20_own.ipynb", "an edit")
    with pytest.raises(CourseError, match=r"20_own.ipynb was changed after the last release"):
        release(read_course(root), out)
    assert (out / "notebooks/20_own.ipynb").read_bytes() == b"an edit"


def with_output(source):
    return new_code_cell(source, outputs=[new_output("display_data", {"text/html": "<details>"})])


@pytest.mark.parametrize(
    ("file", "content", "words"),
    [
        ("notebooks/20_own.ipynb", f"%%exercise double\n{RIGHT}", "Run `kit refresh 20_own`"),
        ("notebooks/20_own.ipynb", with_output(CELL), "may show an answer"),
        ("notebooks/20_own.ipynb", with_output("%hint double"), "has stored the solution"),
        ("exercises/double/private_checks.py", "", "Move it to the folder solutions/"),
        ("shared.py", "import solutions.double.solution", "does not pass in the learners' copy"),
        ("../learners/mine.txt", "", "already holds other files"),
    ],
)
def test_a_copy_that_would_leak_or_break_is_not_written(root, out, file, content, words):
    (write_notebook if file.endswith(".ipynb") else write)(root / file, content)
    with pytest.raises(CourseError, match=words):
        release(read_course(root), out)
    assert not (out / "course.toml").exists()
