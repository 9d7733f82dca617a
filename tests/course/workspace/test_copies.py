"""`kit init` and `kit reset` never lose a learner's work."""

import json
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output

from kit.catalog.course import read_course
from kit.catalog.errors import CourseError
from kit.catalog.fresh_copies import outdated_lessons
from kit.catalog.language import LANGUAGE_FILE
from kit.catalog.lookup import COURSE_LINK, MANIFEST
from kit.catalog.manifest import fingerprint, read_manifest, write_manifest
from kit.course.workspace.copies import Change, init, reset


def write(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)


def sources(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    write(tmp_path / "course/notebooks/00_start.ipynb", "'欢迎'")
    write(tmp_path / "course/notebooks/01_nodes.ipynb", "x = 1")
    return tmp_path / "course"


@pytest.fixture
def workspace(tmp_path, root):
    init(tmp_path / "我的 课程", read_course(root))
    return tmp_path / "我的 课程"


def test_init_copies_lessons_and_their_files_but_nothing_hidden(tmp_path, root):
    for name in ["conftest.py", "img/a.svg", ".whichway/progress.json", "__pycache__/c.pyc"]:
        (root / "notebooks" / name).parent.mkdir(exist_ok=True)
        (root / "notebooks" / name).write_bytes(b"#")
    expected = ["00_start.ipynb", "01_nodes.ipynb", "conftest.py", "img/a.svg"]
    assert init(tmp_path / "new", read_course(root)) == dict.fromkeys(expected, Change.ADDED)
    assert set(files(tmp_path / "new")) == {
        tmp_path / "new" / n for n in [*expected, MANIFEST, COURSE_LINK, LANGUAGE_FILE]
    }


def test_a_second_init_changes_nothing(root, workspace):
    before = files(workspace)
    assert set(init(workspace, read_course(root)).values()) == {Change.CURRENT}
    assert files(workspace) == before


def test_copies_are_trusted_and_edits_are_not_vouched_for(root, workspace):
    write(workspace / "01_nodes.ipynb", "x = 'from elsewhere'")
    init(workspace, read_course(root))
    with NotebookNotary() as notary:
        assert notary.check_signature(nbformat.read(workspace / "00_start.ipynb", 4))
        assert not notary.check_signature(nbformat.read(workspace / "01_nodes.ipynb", 4))


def test_an_upgrade_adds_updates_and_keeps(root, workspace):
    write(workspace / "01_nodes.ipynb", "x = 'mine'")
    assert init(workspace, read_course(root))["01_nodes.ipynb"] is Change.EDITED
    for name in ["00_start", "01_nodes", "02_edges"]:
        write(root / f"notebooks/{name}.ipynb", "'newer'")
    assert init(workspace, read_course(root)) == {
        "00_start.ipynb": Change.UPDATED,
        "01_nodes.ipynb": Change.EDITED_AND_OUTDATED,
        "02_edges.ipynb": Change.ADDED,
    }
    assert sources(workspace / "00_start.ipynb") == ["'newer'"]
    assert sources(workspace / "01_nodes.ipynb") == ["x = 'mine'"]
    assert init(workspace, read_course(root))["01_nodes.ipynb"] is Change.EDITED_AND_OUTDATED


def test_running_and_saving_is_not_an_edit(root, workspace):
    lesson = workspace / "01_nodes.ipynb"
    ran = new_code_cell("x = 1", execution_count=7, outputs=[new_output("stream", text="hi")])
    saved = new_notebook(cells=[ran, new_code_cell("")], metadata={"title": "changed"})
    lesson.write_text(nbformat.writes(saved), encoding="utf-8-sig", newline="\r\n")
    before = lesson.read_bytes()
    assert init(workspace, read_course(root))[lesson.name] is Change.CURRENT
    assert lesson.read_bytes() == before
    write(root / "notebooks" / lesson.name, "x = 2")
    assert init(workspace, read_course(root))[lesson.name] is Change.UPDATED


@pytest.mark.parametrize(
    "content",
    [b"", b'{"cells": [', b"[]", b"\xff\xfe\x00", b'{"metadata":{},"cells":[{"metadata":{}}]}'],
)
def test_a_damaged_lesson_is_kept(root, workspace, content):
    (workspace / "01_nodes.ipynb").write_bytes(content)
    assert init(workspace, read_course(root))["01_nodes.ipynb"] is Change.EDITED
    assert (workspace / "01_nodes.ipynb").read_bytes() == content


def test_a_file_that_was_there_first_is_kept(tmp_path, root):
    write(tmp_path / "mine/00_start.ipynb", "'mine'")
    assert init(tmp_path / "mine", read_course(root))["00_start.ipynb"] is Change.EDITED
    assert sources(tmp_path / "mine/00_start.ipynb") == ["'mine'"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("{", "is damaged. Move it away and try again"),
        ('{"version": 1, "files": 3}', "is damaged"),
        ('{"version": 3, "lessons": []}', "was written by a newer Whichway"),
    ],
)
def test_a_damaged_or_newer_manifest_is_reported_and_kept(root, workspace, content, words):
    (workspace / MANIFEST).write_text(content, encoding="utf-8")
    before = files(workspace)
    with pytest.raises(CourseError, match=words):
        init(workspace, read_course(root))
    with pytest.raises(CourseError, match=words):
        reset(workspace, "1", read_course(root))
    assert files(workspace) == before


@pytest.mark.parametrize("writes_done", range(4))
def test_an_upgrade_stopped_at_any_write_is_finished_by_the_next(
    root, workspace, monkeypatch, writes_done
):
    for name in ["00_start", "01_nodes"]:
        write(root / f"notebooks/{name}.ipynb", "'newer'")
    replace, allowed = Path.replace, iter(range(writes_done))

    def replace_until_stopped(draft, path):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        replace(draft, path)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", replace_until_stopped)
        init(workspace, read_course(root))
    assert all(json.loads(content) for content in files(workspace).values())

    assert set(init(workspace, read_course(root)).values()) <= {Change.UPDATED, Change.CURRENT}
    write(root / "notebooks/00_start.ipynb", "'newest'")
    assert init(workspace, read_course(root))["00_start.ipynb"] is Change.UPDATED


def test_reset_keeps_every_backup(root, workspace):
    for attempt in ["'first'", "'second'"]:
        write(workspace / "01_nodes.ipynb", attempt)
        lesson, _ = reset(workspace, "1", read_course(root))
        assert sources(lesson) == ["x = 1"]
    backups = sorted((workspace / "whichway-backups").iterdir())
    assert [sources(backup) for backup in backups] == [["'first'"], ["'second'"]]


@pytest.mark.parametrize("name", ["1", "01", "nodes", "01_nodes", "here/01_nodes.ipynb"])
def test_reset_takes_a_number_a_name_or_a_path(root, workspace, name):
    (workspace / "01_nodes.ipynb").unlink()
    assert reset(workspace, name, read_course(root)) == (workspace / "01_nodes.ipynb", None)


@pytest.mark.parametrize("name", ["9", ""])
def test_an_unknown_lesson_is_answered_with_the_known_ones(root, workspace, name):
    with pytest.raises(CourseError, match=r"There is no lesson .* 00_start, 01_nodes\.$"):
        reset(workspace, name, read_course(root))


def test_an_older_kit_keeps_the_lessons_of_a_newer_one(tmp_path, root):
    workspace, course = tmp_path / "mine", read_course()
    init(workspace, course)
    manifest = read_manifest(workspace)
    write(workspace / "00_start.ipynb", "'from the future'")
    manifest.files["00_start.ipynb"] = fingerprint(workspace / "00_start.ipynb")
    write_manifest(workspace, manifest.model_copy(update={"release": "10.0.0"}))
    before = files(workspace)

    changes = init(workspace, course)

    assert changes.pop("00_start.ipynb") is Change.NEWER
    assert set(changes.values()) == {Change.CURRENT}
    assert files(workspace) == before
    assert outdated_lessons(workspace, course) == []
