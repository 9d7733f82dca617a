"""`%restore`, and what a notebook says when its lesson has a newer version."""

import pytest

from kit.catalog.course import read_course
from kit.course.workspace.copies import Change, init, reset
from kit.grading.progress import passed
from tests.course.tiny import RIGHT, add_exercise, write, write_notebook
from tests.view.notebook.cells import shown, value_of

LESSON, COPY = "01_路.ipynb", "01_路-fresh.ipynb"


@pytest.fixture
def original(tmp_path):
    write(tmp_path / "course/course.toml", "version = 1")
    add_exercise(tmp_path / "course", "double")
    write_notebook(tmp_path / "course/notebooks" / LESSON, "# One", "%%exercise double")
    return tmp_path / "course/notebooks" / LESSON


@pytest.fixture
def workspace(tmp_path, original, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    init(tmp_path / "mine", read_course(tmp_path / "course"))
    write_notebook(tmp_path / "mine" / LESSON, "# My edit")
    return tmp_path / "mine"


def notebooks(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def test_it_replaces_nothing_and_running_it_again_does_nothing(workspace, original, start_kernel):
    shell, mine = start_kernel(workspace), notebooks(workspace)
    assert f"Here is a fresh copy of the lesson: {COPY}" in shown(shell, "%restore 1")
    assert "You already have a fresh copy" in shown(shell, "%restore 1")
    assert notebooks(workspace) == mine | {COPY: original.read_bytes()}

    write_notebook(workspace / COPY, "# Second try")
    both = notebooks(workspace)
    assert "rename it and run this cell again" in shown(start_kernel(workspace), "%restore 1")
    assert notebooks(workspace) == both


def test_a_renamed_copy_is_made_again(workspace, original, start_kernel):
    shell = start_kernel(workspace)
    shown(shell, "%restore 1")
    (workspace / COPY).rename(workspace / "kept.ipynb")
    shown(shell, "%restore 1")
    assert (workspace / COPY).read_bytes() == original.read_bytes()


def test_a_newer_version_is_announced_until_the_learner_has_it(workspace, original, start_kernel):
    shell = start_kernel(workspace)
    shell.user_ns["__session__"] = str(workspace / LESSON)
    shown(shell, "%restore 1")
    assert "newer" not in shown(shell, "%load_ext kit\nimport kit; kit.progress()")

    write_notebook(original, "# One", "'newer'")
    course = read_course(original.parents[1])
    assert init(workspace, course) == {LESSON: Change.EDITED_AND_OUTDATED}
    for cell in ["%load_ext kit", "import kit; kit.progress()"]:
        assert "has a newer version. To get it, run `%restore 1`" in shown(shell, cell)

    assert "01_路-fresh-2.ipynb" in shown(shell, "%restore 1")
    assert (workspace / "01_路-fresh-2.ipynb").read_bytes() == original.read_bytes()
    assert "newer" not in shown(shell, "%load_ext kit\nimport kit; kit.progress()")
    assert init(workspace, course) == {LESSON: Change.EDITED}


def test_a_backup_belongs_to_its_workspace(workspace, original, start_kernel):
    _, backup = reset(workspace, "1", read_course(original.parents[1]))
    shell = start_kernel(backup.parent)
    shown(shell, f"%%exercise double\n{RIGHT}")
    assert (workspace / ".whichway/passed/double.json").exists()
    assert passed(workspace) == passed(backup.parent) == {"double"}
    shown(shell, "import kit")
    assert 'href="../01_%E8%B7%AF.ipynb"' in value_of(shell, "kit.progress()")._repr_html_()
    assert 'href="../01_%E8%B7%AF-fresh' in shell.run_line_magic("restore", "1")._repr_html_()


def test_an_empty_folder_in_a_workspace_has_no_board(workspace, start_kernel):
    shell = start_kernel(workspace)
    shown(shell, f"%%exercise double\n{RIGHT}")
    (workspace / "empty").mkdir()
    assert "There are no lessons in" in shown(shell, "import kit\nkit.progress('empty')")


@pytest.mark.parametrize(
    ("cell", "words"), [("%restore", "as in `%restore 1`"), ("%restore 7", "no lesson '7'")]
)
def test_a_wrong_call_gets_one_line(workspace, start_kernel, cell, words):
    [line] = shown(start_kernel(workspace), cell).splitlines()
    assert words in line


def test_no_copy_is_put_among_the_courses_originals(original, start_kernel):
    assert "are the course's originals" in shown(start_kernel(original.parent), "%restore 1")
    assert list(original.parent.iterdir()) == [original]
