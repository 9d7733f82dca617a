"""`kit new` gives a course that works at once."""

import pytest

from kit.catalog.course import read_course
from kit.catalog.errors import CourseError
from kit.course import new
from kit.course.authoring.mutate import holes
from kit.course.authoring.verify import verify
from kit.course.new import new_course
from kit.grading.exercise import load
from tests.course.tiny import write


@pytest.mark.slow
def test_a_new_course_passes_verify_also_beside_a_bundled_lesson(tmp_path):
    root = new_course(tmp_path / "我的 课").root
    assert "run: kit verify" in (root / ".github/workflows/verify.yml").read_text(encoding="utf-8")
    assert "\nwhichway[langgraph]" in (root / "requirements.txt").read_text(encoding="utf-8")
    assert (root / "notebooks/conftest.py").exists()
    settings = (root / "course.toml").read_text(encoding="utf-8")
    write(root / "course.toml", settings.replace("= []", "= [2]"))
    found = verify(read_course(root))
    assert (len(found.lessons), found.exercises, found.problems) == (1, ["sort_parcels"], [])


@pytest.mark.slow
def test_no_mutant_passes_the_checks_of_a_new_course(tmp_path):
    assert holes(load("sort_parcels", new_course(tmp_path / "course").root)) == []


@pytest.mark.parametrize("step", ["write_atomically", "refresh_all"])
def test_an_interrupted_start_can_be_run_again_and_keeps_edits(tmp_path, monkeypatch, step):
    def press_ctrl_c(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(new, "refresh_all", lambda _: ([], []))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(new, step, press_ctrl_c)
        new_course(tmp_path)
    write(tmp_path / "README.md", "mine")
    assert list(new_course(tmp_path).exercises) == ["sort_parcels"]
    assert (tmp_path / "README.md").read_bytes() == b"mine"
    assert (tmp_path / "requirements.txt").read_bytes().count(b"\nwhichway[") == 1
    with pytest.raises(CourseError, match="already holds other files"):
        new_course(tmp_path)


def test_a_folder_that_holds_anything_is_left_alone(tmp_path):
    write(tmp_path / "README.md", "mine")
    with pytest.raises(CourseError, match="already holds other files"):
        new_course(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["README.md"]
