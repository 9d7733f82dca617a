"""The learners' copy works for a learner, and holds nothing private."""

import pytest
from nbformat.v4 import new_code_cell, new_output

from kit.catalog.course import read_course
from kit.catalog.errors import CourseError
from kit.catalog.folders import files_in
from kit.course.authoring.links import broken_links
from kit.course.authoring.verify import verify
from kit.course.release.leaks import refuse_leaks
from kit.course.release.release import release, spare_files
from kit.grading.grader import grade
from kit.grading.private import grade_fully
from kit.view.cards.report import hints, report
from tests.course.gradebook.downloads import zipped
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


def test_of_a_helper_package_only_the_imported_modules_are_released(root, out):
    write(root / "shared.py", "import os, helpers.public\nfrom plain import used")
    write(root / "helpers/__init__.py", "")
    write(root / "helpers/public.py", "from . import sizes\nfrom .deep.names import NAME")
    write(root / "helpers/deep/names.py", "NAME = 1")
    for name in ["helpers/sizes", "helpers/marking", "helpers/deep/key", "plain/used", "plain/key"]:
        write(root / f"{name}.py", "")
    release(read_course(root), out)
    released = {path.relative_to(out).as_posix() for path in out.glob("[hp]*/**/*.py")}
    assert released == {
        *(f"helpers/{name}.py" for name in ["__init__", "public", "sizes", "deep/names"]),
        "plain/used.py",
    }


def test_backups_and_copies_stay_with_the_instructor(root, out):
    starters = [
        "starter.py.bak",
        "starter.py~",
        "#starter.py#",
        "starter copy.py",
        "starter_old.py",
    ]
    lessons = ["20_own-Copy1", "20_own - 副本", "20_own (1)", "Copy of 20_own", "data copy/a"]
    spare = [f"exercises/double/{name}" for name in starters]
    for name in spare:
        write(root / name, RIGHT)
    for name in (f"notebooks/{lesson}.ipynb" for lesson in lessons):
        write_notebook(root / name, f"%%exercise double\n{RIGHT}")
        spare.append(name)
    write_notebook(root / "notebooks/21_deep_copy.ipynb", RIGHT)  # It reviews the exercise.
    assert sorted(spare_files(read_course(root))) == sorted(spare)
    copy = release(read_course(root), out)
    assert not files_in(out).keys() & spare
    assert [lesson.path.stem for lesson in copy.lessons] == ["20_own", "21_deep_copy"]
    assert copy.start.file == "20_own.ipynb"


def test_a_solution_in_a_zip_or_in_the_lesson_itself_is_found(root, out):
    (root / "notebooks/data.zip").write_bytes(zipped({"a/mine.py": RIGHT}))
    with pytest.raises(CourseError, match=r"data.zip/a/mine.py, which holds the code of solutions"):
        release(read_course(root), out)
    write_notebook(root / "notebooks/20_own.ipynb", CELL, RIGHT)
    with pytest.raises(CourseError, match=r"20_own.ipynb, which holds the code of solutions"):
        release(read_course(root), out)


def test_the_bundled_lessons_are_not_mistaken_for_a_leak():
    course = read_course()
    files = {
        f"notebooks/{name}": path.read_bytes() for name, path in course.workspace_files().items()
    }
    refuse_leaks(files, course)
    assert spare_files(course) == []


def with_output(source):
    return new_code_cell(source, outputs=[new_output("display_data", {"text/html": "<details>"})])


@pytest.mark.parametrize(
    ("file", "content", "words"),
    [
        ("notebooks/20_own.ipynb", f"%%exercise double\n{RIGHT}", "Run `kit refresh 20_own`"),
        ("notebooks/20_own.ipynb", with_output(CELL), "may show an answer"),
        ("notebooks/20_own.ipynb", with_output("%hint double"), "has stored the solution"),
        ("exercises/double/private_checks.py", "", "Move it to the folder solutions/"),
        ("notebooks/mine/20_own.ipynb", f"%%exercise double\n{TRIPLE}", "Move the notebook"),
        ("exercises/double/try.ipynb", RIGHT, "holds the code of solutions/double/solution.py"),
        ("notebooks/notes.txt", RIGHT.replace(" * ", "*"), "holds the code"),
        ("notebooks/run.html", RIGHT.replace("return", "<b>return</b>"), "holds the code"),
        ("exercises/double/more.py", PRIVATE_CHECKS, "solutions/double/private_checks.py"),
        ("exercises/double/solution_v1.py", "", "Move it to the folder solutions/"),
        ("notebooks/Solutions/week1.pdf", "", "Move it to the folder solutions/"),
        ("shared.py", "import answers_for_the_exam", "answers_for_the_exam.py, which holds"),
        ("shared.py", "import solutions.double.solution", "does not pass in the learners' copy"),
        ("../learners/mine.txt", "", "already holds other files"),
    ],
)
def test_a_copy_that_would_leak_or_break_is_not_written(root, out, file, content, words):
    (write_notebook if file.endswith(".ipynb") else write)(root / file, content)
    with pytest.raises(CourseError, match=words):
        release(read_course(root), out)
    assert not (out / "course.toml").exists()
