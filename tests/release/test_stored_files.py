"""What a release stored opens whole.

In workspace.zip, lesson 1 holds a learner's answer, lesson 2 was reset and has a backup, and
three exercises are passed.
"""

import json
import shutil

from typer.testing import CliRunner

from kit import progress
from kit.catalog.course import read_course
from kit.catalog.lookup import MANIFEST
from kit.catalog.manifest import fingerprint
from kit.cli import app
from kit.grading.progress import passed
from kit.models import Recorded
from tests.course.tiny import write_notebook
from tests.release.conftest import RELEASE

PASSED = ["bool_router", "refund_graph", "warm_up"]


def contents(folder, pattern):
    return {file: file.read_bytes() for file in folder.glob(pattern)}


def test_a_workspace_keeps_its_edits_its_backups_and_its_passes(unpack):
    workspace = unpack("workspace")
    own = ["01_*.ipynb", "whichway-backups/*", ".whichway/passed/*"]
    before = [contents(workspace, pattern) for pattern in own]
    lessons = set(workspace.glob("*.ipynb"))

    result = CliRunner().invoke(app, ["init", str(workspace)])

    assert result.exit_code == 0
    assert result.output.count("Kept your edited") == 1
    assert "Kept your edited 01_nodes_and_traces.ipynb" in result.output
    assert [len(each) for each in before] == [1, 1, 3]
    assert [contents(workspace, pattern) for pattern in own] == before
    assert len(lessons) == 14
    assert lessons <= set(workspace.glob("*.ipynb"))


def test_the_board_shows_the_stored_passes(unpack, monkeypatch):
    monkeypatch.delenv("WHICHWAY_PROGRESS", raising=False)
    lines = str(progress(unpack("workspace"))).splitlines()
    assert sorted(line.split()[-1] for line in lines if "[x]" in line) == PASSED


def test_a_recording_replays():
    assert Recorded(RELEASE / "recording.json").invoke("Hello").content == "Hi there."


def test_a_workspace_gains_lessons_and_is_told_how_to_update_its_edited_one(unpack, tmp_path):
    lessons = shutil.copytree(read_course().root / "notebooks", tmp_path / "course/notebooks")
    write_notebook(lessons / "01_nodes_and_traces.ipynb", "# Rewritten")
    write_notebook(lessons / "99_new.ipynb", "# New")
    workspace, course = unpack("workspace"), read_course(lessons.parent)
    edited = course.lesson("1")

    result = CliRunner().invoke(app, ["init", str(workspace), "--course", str(course.root)])

    for lesson in set(course.lessons) - {edited}:
        assert fingerprint(workspace / lesson.file) == fingerprint(lesson.path)
    for text in [result.output, str(progress(workspace))]:
        assert text.count("has a newer version") == 1
        assert "run `%restore 1`" in text
    # The release refuses this format, and so it cannot put its older lessons back.
    assert json.loads((workspace / MANIFEST).read_bytes())["version"] == 2


def test_a_pass_that_the_release_stored_next_to_a_backup_counts(unpack, monkeypatch):
    monkeypatch.delenv("WHICHWAY_PROGRESS", raising=False)
    workspace = unpack("workspace")
    (workspace / "whichway-backups/.whichway").mkdir()
    (workspace / ".whichway/passed").rename(workspace / "whichway-backups/.whichway/passed")
    assert sorted(passed(workspace)) == PASSED
