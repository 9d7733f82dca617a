"""`kit grade` on a class that hands in everything that a real one does."""

import csv
import os

import psutil
import pytest
from nbformat.v4 import new_code_cell, new_output

from kit.catalog.course import read_course
from kit.catalog.errors import CourseError
from kit.course.gradebook.summary import summary
from kit.course.gradebook.table import grade_class
from tests.course.tiny import RIGHT, STARTER, TRIPLE, add_exercise, write, write_notebook

EXPECTED = {
    "'=1+1": ["passed", "not_attempted"],
    "backups": ["failed", "not_attempted"],
    "both": ["passed", "not_attempted"],
    "boaster": ["failed", "not_attempted"],
    "copies": ["passed", "passed"],
    "crash": ["failed", "passed"],
    "damaged": ["could_not_grade", "passed"],
    "empty": ["not_attempted", "not_attempted"],
    "hang": ["failed", "passed"],
    "huge": ["could_not_grade", "could_not_grade"],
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
    write_notebook(folder / "=1+1.ipynb", cell(RIGHT), cell(RIGHT, "duoble"))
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
    write(folder / "late.zip", "")

    children = psutil.Process().children(recursive=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("API_KEY", "secret")
        gradebook = grade_class(folder, folder / "grades.csv", read_course(root))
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
    assert summary(gradebook).splitlines() == [
        "Students: 13. Passed: 10. Not yet: 4. Not attempted: 9. Could not grade: 3.",
        "",
        "Hardest exercises",
        "  double: 4 failed, 5 passed",
        "      2 × That is too large.",
        f"      1 × {gradebook.rows[5].causes['double'].sentence}",
        f"      1 × {gradebook.rows[8].causes['double'].sentence}",
        "",
        "To look at",
        "  =1+1: =1+1.ipynb has an unknown exercise, 'duoble'.",
        "  crash: double: Python stopped before the checks were done. "
        "Your code exited or crashed it.",
        "  damaged: a .ipynb is damaged, or is not a notebook.",
        "  empty: No `%%exercise` cell and no NAME.py file was found.",
        "  hang: double: Your code ran out of time after 4 s of computing. "
        "Look for a loop that never ends.",
        "  huge: huge.ipynb is over 20 MB. Ask for it with outputs cleared.",
        "  late.zip: Not graded, as it is neither a folder nor a notebook.",
    ]


@pytest.mark.parametrize(
    ("folder", "table", "words"),
    [
        ("missing", "grades.csv", "missing is not a folder"),
        ("class/a", "grades.csv", "has no students"),
        ("class", "missing/grades.csv", "Cannot write to .*grades.csv: No such file"),
        ("class", "class/b.ipynb", "b.ipynb does not end in .csv"),
    ],
)
def test_a_wrong_call_is_refused_before_any_grading(root, tmp_path, folder, table, words):
    (tmp_path / "class/a").mkdir(parents=True)
    with pytest.raises(CourseError, match=words):
        grade_class(tmp_path / folder, tmp_path / table, read_course(root))


def test_one_mistake_is_counted_once_whatever_values_its_sentence_has(tmp_path):
    checks = """from kit.grading.cases import Case
def check(answer):
    Case().fail(f"It gives {answer.function('double')(1)}.")
"""
    add_exercise(tmp_path, "double", {"checks.py": checks})
    for student, answer in {"a": TRIPLE, "b": TRIPLE, "c": RIGHT}.items():
        write(tmp_path / f"class/{student}/double.py", answer)
    gradebook = grade_class(tmp_path / "class", tmp_path / "grades.csv", read_course(tmp_path))
    assert summary(gradebook).endswith("3 × It gives 3. (or the same with other values)")
