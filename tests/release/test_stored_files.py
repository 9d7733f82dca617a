"""What a release stored opens whole.

In workspace.zip, lesson 1 holds a learner's answer, lesson 2 was reset and has a backup, and
three exercises are passed.
"""

from typer.testing import CliRunner

from kit import progress
from kit.cli import app
from kit.models import Recorded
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
