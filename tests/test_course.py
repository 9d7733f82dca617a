"""The course that ships, as an instructor's CI proves it."""

import ast
import shutil
import subprocess
import sys
from importlib import import_module

import pytest

from kit.catalog.course import read_course
from kit.catalog.folders import BUNDLED, PACKAGE
from kit.course.authoring.verify import verify
from kit.course.notebooks import code_cells, read_notebook
from tests.browser.server import jupyter_environment
from tests.course.tiny import fork

COURSE = read_course()


@pytest.mark.slow
def test_kit_verify_passes(tmp_path, monkeypatch, shared_verdicts):
    for name, folder in jupyter_environment(tmp_path).items():
        monkeypatch.setenv(name, folder)
    problems = verify(COURSE).problems
    assert not problems, "\n".join(problems)


def test_it_is_whole():
    lessons = COURSE.lessons
    assert [int(lesson.path.stem[:2]) for lesson in lessons] == list(range(25))
    assert sum(len(lesson.exercises) for lesson in lessons) == len(COURSE.exercises) >= 60


def test_each_exercise_is_in_the_folder_of_its_lesson():
    places = {name: each.folder.parent.name for name, each in COURSE.exercises.items()}
    assert places == {name: each.path.stem for each in COURSE.lessons for name in each.exercises}


def test_the_kit_names_no_lesson_and_no_exercise_of_the_course():
    sources = [file for file in PACKAGE.rglob("*.py") if file.parent.name != "examples"]
    names = [COURSE.start.path.stem.encode(), b"refund_graph"]
    assert [file for file in sources for name in names if name in file.read_bytes()] == []


@pytest.mark.slow
def test_nbval_notices_a_new_refund_threshold(tmp_path, monkeypatch):
    course = fork(tmp_path)
    for folder in ["notebooks", "exercises", "solutions"]:
        shutil.copytree(BUNDLED / folder, course / folder, dirs_exist_ok=True)
    refund = course / "kit/examples/refund.py"
    refund.write_bytes(refund.read_bytes().replace(b"<= 100", b"<= 150"))
    monkeypatch.setenv("PYTHONPATH", str(course))

    command = [sys.executable, "-m", "pytest", "--nbval", "notebooks/01_nodes_and_traces.ipynb"]
    result = subprocess.run(command, cwd=course, capture_output=True, encoding="utf-8")

    assert "1 failed" in result.stdout
    assert "'route', 'finish'] the course's" in result.stdout


def learner_code():
    for lesson in COURSE.lessons:
        for cell in code_cells(read_notebook(lesson.path)):
            lines = cell.source.splitlines()
            yield "\n".join(line for line in lines if not line.startswith(("%", "!")))
    for exercise in COURSE.exercises.values():
        yield exercise.solution


@pytest.fixture(scope="module")
def imported():
    return {
        (node.module, alias.name)
        for source in learner_code()
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "kit"
        for alias in node.names
    }


def test_lessons_and_solutions_import_only_public_names(imported):
    private = [
        (module, name)
        for module, name in imported
        if module != "kit.examples" and name not in getattr(import_module(module), "__all__", [])
    ]
    assert private == []
