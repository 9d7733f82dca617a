"""`kit refresh` stores a lesson in a form that nbval accepts, and that stays the same."""

import json
import os
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from kit.catalog.course import read_course
from kit.course.authoring.refresh import refresh_all
from tests.course.tiny import STARTER, add_exercise, fork, kit, write_notebook

pytestmark = pytest.mark.slow

RESTLESS_PICTURE = """
import time
from IPython.display import display
display({"image/svg+xml": f"<svg width='{time.time()}'/>", "text/plain": "路线"}, raw=True)
"""
EMPTY_PROGRESS = """
from kit.grading.progress import passed, record_pass
print(passed())
record_pass(".", "double")
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = fork(tmp_path_factory.mktemp("课 程"))
    add_exercise(root, "double")
    write_notebook(
        root / "notebooks/01_one.ipynb",
        "# One",
        "%load_ext kit",
        "from kit import explore\nfrom kit.examples.refund import graph\nexplore(graph)",
        RESTLESS_PICTURE,
        EMPTY_PROGRESS,
        "%%exercise double\nstale = True",
        new_code_cell("import json; json.loads('')", metadata={"tags": ["raises-exception"]}),
        new_code_cell("time.time()", metadata={"tags": ["nbval-ignore-output"]}),
        "open('litter.txt', 'w').close()",
    )
    result = kit(root, "refresh")
    assert result.stdout == "Refreshed 01_one.ipynb.\nLessons changed: 1. Problems: none.\n", result
    return root


def test_a_lesson_is_stored_with_pictures_and_starters_and_nothing_of_this_machine(root):
    text = (root / "notebooks/01_one.ipynb").read_text(encoding="utf-8")
    notebook = nbformat.reads(text, 4)
    nbformat.validate(notebook)
    assert set(notebook.cells[2].outputs[0].data) == {"image/svg+xml", "text/plain"}
    assert notebook.cells[5].source == f"%%exercise double\n{STARTER.rstrip()}"
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert {key for cell in notebook.cells for key in cell.metadata} == {"tags"}
    assert "decoder.py" not in text
    assert sorted(path.name for path in (root / "notebooks").iterdir()) == [
        "01_one.ipynb",
        "conftest.py",
    ]


def test_a_second_run_changes_nothing(root):
    before = (root / "notebooks/01_one.ipynb").read_bytes()
    assert kit(root, "refresh", "one").stdout == "Lessons changed: 0. Problems: none.\n"
    assert (root / "notebooks/01_one.ipynb").read_bytes() == before


def test_a_refreshed_course_is_proved(root):
    result = kit(root, "verify")
    assert result.returncode == 0
    assert result.stdout.endswith("Lessons: 1. Exercises: 1. Problems: none.\n")


def test_plain_nbval_skips_pictures_and_gives_each_notebook_empty_progress(tmp_path):
    notebooks = fork(tmp_path) / "notebooks"
    write_notebook(notebooks / "01_one.ipynb", RESTLESS_PICTURE, EMPTY_PROGRESS)
    refresh_all(read_course(tmp_path))
    (notebooks / "02_two.ipynb").write_bytes((notebooks / "01_one.ipynb").read_bytes())
    nbval = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "notebooks"],
        cwd=tmp_path,
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "nbval.plugin"},
        capture_output=True,
    )
    assert b" 4 passed" in nbval.stdout, nbval.stdout
    assert not (notebooks / ".whichway").exists()


def test_a_course_with_no_copy_of_the_kit_grades_its_own_exercises_in_a_lesson(tmp_path):
    add_exercise(tmp_path, "01_one/double")
    lesson = tmp_path / "notebooks/01_one.ipynb"
    write_notebook(lesson, "%load_ext kit", "%%exercise double")
    assert refresh_all(read_course(tmp_path)) == ([lesson], [])
    assert b"Not attempted: double" in lesson.read_bytes()


def test_a_picture_is_redrawn_when_code_changes_or_on_request(tmp_path):
    lesson = tmp_path / "notebooks/01_one.ipynb"
    write_notebook(lesson, "x = 1", RESTLESS_PICTURE)

    def picture_after_refresh(**options):
        assert refresh_all(read_course(tmp_path), **options) == ([lesson], [])
        return json.loads(lesson.read_bytes())["cells"][1]["outputs"][0]["data"]["image/svg+xml"]

    first = picture_after_refresh()
    lesson.write_bytes(lesson.read_bytes().replace(b"x = 1", b"x = 2"))
    assert first != picture_after_refresh() != picture_after_refresh(redraw=True)


def test_a_lesson_that_cannot_be_refreshed_is_named_and_left_alone(tmp_path):
    lessons = {"01_raises": "1 / 0", "02_path": "import os; os.getcwd()", "03_odd": "%%exercise x"}
    for name, source in lessons.items():
        write_notebook(tmp_path / f"notebooks/{name}.ipynb", source)
    before = [path.read_bytes() for path in sorted(tmp_path.glob("notebooks/*"))]
    changed, (raises, path, odd) = refresh_all(read_course(tmp_path))
    assert raises.startswith("01_raises.ipynb: The cell `1 / 0` raised ZeroDivisionError")
    assert path.startswith("02_path.ipynb: The cell `import os; os.getcwd()` shows the path")
    assert odd.startswith("03_odd.ipynb: There is no exercise 'x'.")
    assert changed == []
    assert [path.read_bytes() for path in sorted(tmp_path.glob("notebooks/*"))] == before
