"""`kit grade` on a class that hands in everything that a real one does."""

import csv
import errno
import os
import signal
import sys

import psutil
import pytest
from nbformat.v4 import new_code_cell, new_output

from kit.catalog.course import read_course
from kit.catalog.errors import CourseError
from kit.course.gradebook.grade_class import grade_class
from kit.course.gradebook.outputs import Outputs
from kit.course.gradebook.summary import summary
from kit.grading.exercise import load
from kit.grading.grader import grade
from tests.browser.server import KIT, wait_for
from tests.course.tiny import RIGHT, STARTER, TRIPLE, add_exercise, write, write_notebook

EXPECTED = {
    "'=1+1": ["passed", "not_attempted"],
    "backups": ["failed", "not_attempted"],
    "both": ["could_not_grade", "not_attempted"],
    "boaster": ["failed", "not_attempted"],
    "copies": ["could_not_grade", "passed"],
    "crash": ["failed", "passed"],
    "damaged": ["could_not_grade", "could_not_grade"],
    "empty": ["not_attempted", "not_attempted"],
    "hang": ["failed", "passed"],
    "huge": ["could_not_grade", "could_not_grade"],
    "meddler": ["could_not_grade", "not_attempted"],
    "nosy": ["passed", "not_attempted"],
    "untouched": ["not_attempted", "not_attempted"],
    "张 三, Jr": ["passed", "passed"],
}


def cell(code, name="double"):
    return f"%%exercise {name}\n{code}"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    add_exercise(root, "double")
    add_exercise(root, "again")
    write_notebook(root / "notebooks/01.ipynb", cell(STARTER), cell(STARTER, "again"))
    return root


@pytest.fixture(scope="module")
def graded(root):
    folder = root / "班 级"
    again = cell(RIGHT, "again")
    windows = {"encoding": "utf-8-sig", "newline": "\r\n"}
    write_notebook(folder / "张 三, Jr/作业/第一课.ipynb", cell(RIGHT), **windows)
    write(folder / "张 三, Jr/again.py", RIGHT, **windows)
    write_notebook(folder / "=1+1.ipynb", cell(RIGHT), cell("", "duoble"))
    write_notebook(folder / "untouched.ipynb", cell(STARTER))
    (folder / "empty").mkdir()

    praise = [new_output("stream", text="Passed: double")]
    write_notebook(folder / "boaster/a.ipynb", new_code_cell(cell(TRIPLE), outputs=praise))
    write(folder / "boaster/.whichway/passed/double.json", '{"version": 1}')
    write_notebook(folder / "backups/a.ipynb", cell(TRIPLE))
    for ignored in [".ipynb_checkpoints", "__MACOSX", "whichway-backups"]:
        write_notebook(folder / f"backups/{ignored}/z.ipynb", cell(RIGHT), again)
    write_notebook(folder / "__MACOSX/a.ipynb", cell(RIGHT))

    write_notebook(folder / "both.ipynb", cell(TRIPLE))
    write(folder / "both/double.py", RIGHT)
    write_notebook(folder / "copies/a-Copy1.ipynb", cell(TRIPLE), again)
    write_notebook(folder / "copies/a.ipynb", cell(TRIPLE), cell(RIGHT), cell(STARTER, "again"))

    write_notebook(folder / "hang.ipynb", cell("while True: pass"), again)
    write_notebook(folder / "crash.ipynb", cell("import os; os._exit(0)"), again)
    write(
        folder / "damaged/a\x1b.ipynb" if os.name == "posix" else folder / "damaged/a .ipynb", "{"
    )
    write(folder / "damaged/again.py", RIGHT)
    write(folder / "huge.ipynb", "")
    os.truncate(folder / "huge.ipynb", 20_000_001)
    nosy = "import os\nassert 'API_KEY' not in os.environ and not os.listdir()\n"
    write(folder / "nosy/double.py", nosy + RIGHT)
    write(folder / "list.pdf", "")
    write(folder / "meddler/double.py", "open('../verdict.json', 'w').write('junk')")

    grade(load("double", root), RIGHT)  # On Linux this starts the fork server, which stays.
    children = psutil.Process().children(recursive=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("API_KEY", "secret")
        gradebook, _ = grade_class(folder, Outputs(folder / "grades.csv"), read_course(root))
    assert set(psutil.Process().children(recursive=True)) <= set(children)
    return gradebook, folder / "grades.csv"


@pytest.mark.slow
def test_the_table_has_a_row_a_student_and_a_column_an_exercise_in_course_order(graded):
    _, table = graded
    assert table.read_bytes().startswith(b"\xef\xbb\xbfstudent,double,again\r\n")
    with table.open(encoding="utf-8-sig", newline="") as file:
        _, *rows = csv.reader(file)
    assert {student: verdicts for student, *verdicts in rows} == EXPECTED


@pytest.mark.slow
def test_the_summary_ranks_the_troubles_and_names_what_went_wrong(graded):
    gradebook, _ = graded
    lines = summary(gradebook).splitlines()
    assert lines[:9] == [
        "Students: 14. Passed: 7. Not yet: 4. Not attempted: 10. Could not grade: 7.",
        "",
        "Hardest exercises",
        "  double: 4 failed, 3 passed",
        "      2 × That is too large.",
        f"      1 × {gradebook.rows[5].causes['double'].sentence}",
        f"      1 × {gradebook.rows[8].causes['double'].sentence}",
        "",
        "To look at",
    ]
    notes = [
        "=1+1: =1+1.ipynb has an unknown exercise, 'duoble'.",
        "both: double: An answer in double.py passes, but one in both.ipynb does not.",
        "crash: double: Python stopped before the checks were done.",
        "damaged: a .ipynb is damaged, or is not a notebook.",
        "damaged: The score is not final. Points not graded: 2.",
        "empty: No `%%exercise` cell and no NAME.py file was found",
        "hang: double: Your code ran out of time after 4 s of computing.",
        "huge: huge.ipynb is over 20 MB. Ask for it with outputs cleared.",
        "meddler: double: The answer used the grader's own files",
        "untouched: untouched.ipynb has no code cell that begins with `%%exercise again`.",
        "list.pdf: This was not graded",
    ]
    assert [note for note in notes if not any(f"  {note}" in line for line in lines)] == []
    assert not [line for line in lines if line.startswith(("  张 三", "  nosy"))]


@pytest.mark.parametrize(
    ("folder", "table", "words"),
    [
        ("missing", "grades.csv", "There is no .*missing. Give the folder or the zip"),
        ("class/a", "grades.csv", "has no students"),
        ("class", "missing/grades.csv", "Cannot write to .*grades.csv: No such file"),
        ("class", "class/b.ipynb", "b.ipynb does not end in .csv"),
    ],
)
def test_a_wrong_call_is_refused_before_any_grading(root, tmp_path, folder, table, words):
    (tmp_path / "class/a").mkdir(parents=True)
    with pytest.raises(CourseError, match=words):
        grade_class(tmp_path / folder, Outputs(tmp_path / table), read_course(root))


def test_one_mistake_is_counted_once_whatever_values_its_sentence_has(tmp_path):
    checks = """from kit.grading.cases import Case
def check(answer):
    Case().fail(f"It gives {answer.function('double')(1)}.")
"""
    add_exercise(tmp_path, "double", {"checks.py": checks})
    for student, answer in {"a": TRIPLE, "b": TRIPLE, "c": RIGHT}.items():
        write(tmp_path / f"class/{student}/double.py", answer)
    gradebook, _ = grade_class(tmp_path / "class", Outputs(), read_course(tmp_path))
    assert summary(gradebook).endswith("3 × It gives 3. (or the same with other values)")


def test_an_earlier_table_survives_a_full_disk(root, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_notebook(tmp_path / "class/a.ipynb", cell(STARTER))
    write(tmp_path / "grades.csv", "earlier")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(CourseError, match="No space left on device"):
        grade_class(tmp_path / "class", Outputs(tmp_path / "grades.csv"), read_course(root))
    assert (tmp_path / "grades.csv").read_bytes() == b"earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class", "grades.csv"]


def test_no_table_is_written_if_the_grader_cannot_run_at_all(root, tmp_path, monkeypatch):
    write_notebook(tmp_path / "class/a.ipynb", cell(RIGHT))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    monkeypatch.setattr("kit.grading.hosts.launch._servers", {})  # Earlier tests have started one.
    with pytest.raises(CourseError, match="No answer could be graded"):
        grade_class(tmp_path / "class", Outputs(tmp_path / "grades.csv"), read_course(root))
    assert not (tmp_path / "grades.csv").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It cannot send Ctrl+C to one process.")
def test_ctrl_c_ends_the_answers_that_are_running_and_keeps_the_earlier_table(root, tmp_path):
    started, finished, table = (tmp_path / name for name in ["started", "finished", "grades.csv"])
    slow = f"import time\nopen({str(started)!r}, 'a')\ntime.sleep(9)\nopen({str(finished)!r}, 'a')"
    write_notebook(tmp_path / "class/a.ipynb", cell(slow), cell(slow, "again"))
    write(table, "earlier")
    command = [KIT, "grade", tmp_path / "class", "--csv", table, "--course", root]
    # A shell ignores the signal in a job that it puts in the background.
    with psutil.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as kit:
        wait_for(started.exists, "the answer to start")
        answers = kit.children()
        kit.send_signal(signal.SIGINT)
    assert (finished.exists(), table.read_bytes()) == (False, b"earlier")
    assert answers and not any(answer.is_running() for answer in answers)
