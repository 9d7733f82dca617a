from functools import cache

import pytest

from kit.catalog.course import read_course
from kit.course.gradebook import grade_class as module
from kit.course.gradebook.outputs import Outputs
from tests.course.gradebook.downloads import EXAMPLE
from tests.course.tiny import PRIVATE_CHECKS, STARTER, add_exercise, write, write_notebook


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    for lesson, name in {"04_loops": "double", "05_more": "again"}.items():
        add_exercise(root, name)
        write_notebook(root / f"notebooks/{lesson}.ipynb", f"%%exercise {name}\n{STARTER}", EXAMPLE)
    write(root / "solutions/again/private_checks.py", PRIVATE_CHECKS)
    write(root / "course.toml", "version = 1\npoints = {double = 2.5}")
    return read_course(root)


_grade_once = cache(module.grade_fully)


@pytest.fixture
def grade(course, monkeypatch):
    """Grade a download. The few answers that the tests share are each run only once."""
    monkeypatch.setattr(module, "grade_fully", _grade_once)

    def run(path, only=(), encoding="utf-8", worksheet=None, **outputs):
        return module.grade_class(
            path, Outputs(**outputs), course, only, encoding, worksheet
        ).gradebook

    return run
