"""A workspace remembers its language, and a switch loses nothing."""

import json
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_output
from typer.testing import CliRunner

from kit.catalog.course import read_course
from kit.catalog.fresh_copies import fresh_copy, outdated_lessons
from kit.catalog.language import LANGUAGE_FILE
from kit.catalog.lookup import BACKUPS, MANIFEST
from kit.cli import app, learning, your_app
from kit.course.workspace import copies
from kit.course.workspace.copies import Change
from kit.grading.progress import passed, record_pass
from kit.text.translation import speaking
from tests.course.tiny import write
from tests.course.two_editions import (
    EXAMPLE,
    EXERCISE,
    LESSON,
    PRINTED,
    RESULT,
    TITLE,
    cells_in,
    edit,
    sources_of,
    write_course,
)


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.delenv("WHICHWAY_PROGRESS", raising=False)
    monkeypatch.chdir(tmp_path)
    return write_course(tmp_path / "course")


@pytest.fixture
def workspace(tmp_path):
    return tmp_path / "我的 课程"


@pytest.fixture
def switch(root, workspace):
    def switch(language):
        with speaking(language):
            return copies.init(workspace, read_course(root))

    switch("en")
    return switch


@pytest.fixture
def lesson(workspace, switch):
    return workspace / LESSON


def kit(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)])


def sources(path):
    return [cell.source for cell in cells_in(path)]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def solve(lesson):
    edit(lesson, EXERCISE, "def double(n):", "def double(n=0):")


def test_unedited_files_are_replaced_and_come_back_as_they_were(workspace, switch, lesson):
    record_pass(workspace, "double")
    before = files(workspace)
    assert switch("zh") == {LESSON: Change.UPDATED, "app.py": Change.UPDATED}
    assert sources(lesson) == sources_of("zh")
    assert passed(workspace) == {"double"}
    switch("en")
    assert files(workspace) == before


def test_an_edited_notebook_keeps_its_edits_and_gets_the_other_words(
    root, workspace, switch, lesson
):
    solve(lesson)
    edit(lesson, TITLE, "Doubling", "My notes")
    notebook = nbformat.read(lesson, 4)
    notebook.cells.append(new_code_cell("# Return twice n.\n# Keep the name."))
    nbformat.write(notebook, lesson)
    write(workspace / "app.py", "mine = 1")
    before = lesson.read_bytes()

    assert switch("zh") == {LESSON: Change.SWITCHED, "app.py": Change.EDITED}

    _, example, result, exercise = sources_of("zh")
    mine, added = notebook.cells[TITLE].source, notebook.cells[-1].source
    assert sources(lesson) == [mine, example, result, exercise.replace("(n)", "(n=0)"), added]
    assert cells_in(lesson)[RESULT].outputs[0].text == PRINTED["zh"]
    assert (workspace / BACKUPS / "01_double-1.ipynb").read_bytes() == before
    assert switch("zh") == {LESSON: Change.EDITED, "app.py": Change.EDITED}
    for language in ("en", "zh"):
        assert outdated_lessons(workspace, read_course(root).in_language(language)) == []

    switch("en")
    assert json.loads(lesson.read_bytes()) == json.loads(before)


def test_a_changed_comment_and_a_result_of_ones_own_stay(switch, lesson):
    edit(lesson, EXERCISE, "Keep the name.", "Keep the name. (I did.)")
    edit(lesson, EXAMPLE, "1", "7")
    notebook = nbformat.read(lesson, 4)
    notebook.cells[RESULT].outputs = [new_output("stream", text="seven\n")]
    nbformat.write(notebook, lesson)
    switch("zh")
    assert "# Return twice n.\n# Keep the name. (I did.)\n" in sources(lesson)[EXERCISE]
    assert cells_in(lesson)[EXAMPLE : RESULT + 1] == notebook.cells[EXAMPLE : RESULT + 1]


def test_a_notebook_that_jupyterlab_saves_over_the_switch_is_switched_again(switch, lesson):
    shutil.copy(lesson, still_open := lesson.with_name("in the browser"))
    switch("zh")
    solve(still_open)
    still_open.replace(lesson)
    assert switch("zh")[LESSON] is Change.SWITCHED
    assert sources(lesson) == [each.replace("e(n):\n ", "e(n=0):\n ") for each in sources_of("zh")]


@pytest.mark.parametrize("writes", range(3))
def test_a_stopped_switch_is_finished_by_the_next_init(
    root, workspace, switch, lesson, monkeypatch, writes
):
    solve(lesson)
    allowed, write_file = iter(range(writes)), copies.write_atomically

    def write_or_stop(*arguments):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        write_file(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(copies, "write_atomically", write_or_stop)
        switch("zh")
    assert "%restore" not in kit("init", workspace).output
    assert sources(lesson)[EXERCISE] == sources_of("zh")[EXERCISE].replace("(n)", "(n=0)")
    assert (workspace / "app.py").read_text() == "# zh\n"


def test_an_older_lesson_is_switched_where_it_is_the_same_and_stays_outdated(
    root, workspace, switch, lesson
):
    solve(lesson)
    for folder in (root, root / "locales/zh"):
        newer = nbformat.read(folder / "notebooks" / LESSON, 4)
        newer.cells[EXAMPLE].update(id="newer", source="n = 2")
        nbformat.write(newer, folder / "notebooks" / LESSON)
    assert switch("zh")[LESSON] is Change.SWITCHED_AND_OUTDATED
    assert sources(lesson)[:2] == [sources_of("zh")[TITLE], sources_of("en")[EXAMPLE]]
    assert switch("zh")[LESSON] is Change.EDITED_AND_OUTDATED


def test_a_fresh_copy_changes_its_language_too(root, workspace, switch):
    course = read_course(root)
    copy = fresh_copy(workspace, course.lesson("1"), course).path
    assert switch("zh")[copy.name] is Change.UPDATED
    chinese = course.in_language("zh")
    assert fresh_copy(workspace, chinese.lesson("1"), chinese) == (copy, False, False)
    solve(copy)
    assert switch("en")[copy.name] is Change.SWITCHED
    assert sources(copy)[EXERCISE] == sources_of("en")[EXERCISE].replace("(n)", "(n=0)")


@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_switched_notebook_is_trusted_only_if_it_was(switch, lesson, is_trusted):
    solve(lesson)
    with NotebookNotary() as notary:
        if is_trusted:
            notary.sign(nbformat.read(lesson, 4))
    switch("zh")
    with NotebookNotary() as notary:
        assert notary.check_signature(nbformat.read(lesson, 4)) == is_trusted


@pytest.mark.parametrize("content", ["", "[]", '{"cells": [1]}', '{"cells": [{"id": []}]}'])
def test_a_damaged_notebook_is_kept(switch, lesson, content):
    write(lesson, content)
    assert switch("zh")[LESSON] is Change.EDITED
    assert lesson.read_text() == content


@pytest.mark.parametrize("name", ["zh", "zh-CN", "zh_cn"])
def test_commands_use_the_language_of_their_workspace(root, workspace, monkeypatch, name):
    assert "已添加" in kit("init", workspace, "--course", root, "--lang", name).output
    assert "WHICHWAY_LANG" not in os.environ
    assert "加倍" in kit("progress", workspace).output
    assert "已恢复" in kit("reset", "1", workspace).output
    assert sources(workspace / LESSON) == sources_of("zh")
    assert "Show what you have passed" in kit("--help").output
    monkeypatch.chdir(workspace)
    assert "查看哪些练习已通过" in kit("--help").output
    assert "找不到文件" in kit("diagnose", "none.py:graph").output
    assert "找不到文件" in kit("check", "double", "none.py").output
    assert "There is no file" in kit("check", "double", "none.py", "--lang", "en").output


@pytest.mark.parametrize(
    "command", [each.__name__ for each in learning.COMMANDS + your_app.COMMANDS]
)
def test_the_help_is_translated_and_fits_80_columns(monkeypatch, command):
    monkeypatch.setenv("WHICHWAY_LANG", "zh")
    monkeypatch.setattr("typer.rich_utils.MAX_WIDTH", 80)
    shown = kit(command, "--help").output
    assert all(text in shown for text in ["参数", "选项", "显示这份帮助"])
    assert "…" not in shown  # A line breaks only at a space, and a longer word is cut.


def test_the_help_follows_the_option():
    assert "把课程复制到工作区" in kit("init", "--lang", "zh", "--help").output


@pytest.mark.parametrize("name", ["zh-TW", "", "../zh"])
def test_a_wrong_language_is_refused_before_anything_is_written(root, workspace, name):
    result = kit("init", workspace, "--course", root, "--lang", name)
    refusal = f"There is no edition in the language {name!r}. Give `--lang` with en or zh.\n"
    assert (result.exit_code, result.output) == (2, refusal)
    assert not workspace.exists()


@pytest.mark.parametrize("name", ["zh_CN.UTF-8", "../x", "fr"])
def test_the_refusal_of_a_wrong_variable_names_it(root, workspace, name, monkeypatch):
    monkeypatch.setenv("WHICHWAY_LANG", name)
    result = kit("init", workspace, "--course", root)
    assert result.exit_code == 2
    assert all(text in result.output for text in [repr(name), "WHICHWAY_LANG", "en or zh"])
    assert not workspace.exists()


def test_the_variable_chooses_only_for_a_new_workspace(root, workspace, lesson, monkeypatch):
    (workspace / LANGUAGE_FILE).unlink()  # As version 0.2 made it.
    manifest = (workspace / MANIFEST).read_bytes()
    monkeypatch.setenv("WHICHWAY_LANG", "zh")
    assert kit("init", workspace).output == f"Your workspace is {workspace}\n"
    assert (workspace / MANIFEST).read_bytes() == manifest
    assert "已添加" in kit("init", "new", "--course", root).output


def test_a_damaged_choice_of_language_is_named_and_can_be_made_again(workspace, lesson):
    write(workspace / LANGUAGE_FILE, '{"version": 2}')
    assert "language.json is damaged, or is from a newer" in kit("init", workspace).output
    assert "语言已切换" in kit("init", workspace, "--lang", "zh").output


def test_a_course_in_one_language_keeps_its_lessons(root, workspace):
    shutil.rmtree(root / "locales")
    assert "没有中文版" in kit("init", workspace, "--course", root, "--lang", "zh").output
    assert sources(workspace / LESSON) == sources_of("en")
    assert "已恢复" in kit("reset", "1", workspace).output


@pytest.mark.slow
def test_a_kernel_takes_the_language_of_its_workspace(workspace, switch):
    switch("zh")
    (workspace / "notes").mkdir()
    command = [sys.executable, "-m", "IPython", "--ext=kit", "-c", "%restore 1"]
    environment = os.environ | {"IPYTHONDIR": str(workspace / ".ipython"), "PYTHONUTF8": "1"}
    subprocess.run(command, cwd=workspace / "notes", env=environment, check=True)
    assert sources(workspace / "01_double-fresh.ipynb") == sources_of("zh")
