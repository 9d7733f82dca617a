import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kit.grading.progress import faults, passed, record_pass


@pytest.fixture(autouse=True)
def own_progress(monkeypatch):
    monkeypatch.delenv("WHICHWAY_PROGRESS", raising=False)


def test_reading_creates_nothing(tmp_path):
    assert (passed(tmp_path), faults(tmp_path), list(tmp_path.iterdir())) == (set(), [], [])


def test_writers_at_once_lose_nothing(tmp_path):
    names = [f"exercise_{number // 2}" for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda name: record_pass(tmp_path, name), names))
    assert (passed(tmp_path), faults(tmp_path)) == (set(names), [])


def test_a_kill_during_a_write_harms_nothing(tmp_path):
    record_pass(tmp_path, "first")
    program = (
        "import os, sys\n"
        "from kit.grading.progress import record_pass\n"
        "os.fsync = lambda file: os._exit(9)\n"
        "record_pass(sys.argv[1], 'second')"
    )
    assert subprocess.run([sys.executable, "-c", program, tmp_path]).returncode == 9
    assert (passed(tmp_path), faults(tmp_path)) == ({"first"}, [])
    record_pass(tmp_path, "second")
    assert passed(tmp_path) == {"first", "second"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{"vers', "is damaged"),
        (b"\xff\xfe", "is damaged"),
        (b'{"version": true}', "is damaged"),
        (b'{"version": 2, "score": 1}', "is from a newer Whichway"),
    ],
)
def test_a_record_that_cannot_be_used_is_reported_and_kept(tmp_path, content, words):
    record_pass(tmp_path, "good")
    file = tmp_path / ".whichway/passed/bad.json"
    file.write_bytes(content)
    with pytest.raises(ValueError, match=f"bad.json {words}") as refusal:
        record_pass(tmp_path, "bad")
    assert (passed(tmp_path), faults(tmp_path)) == ({"good"}, [str(refusal.value)])
    assert file.read_bytes() == content


def test_a_folder_that_cannot_be_written_says_so(tmp_path):
    (tmp_path / ".whichway").touch()
    with pytest.raises(ValueError, match="This pass could not be saved"):
        record_pass(tmp_path, "one")
    assert passed(tmp_path) == set()


def test_the_variable_names_another_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WHICHWAY_PROGRESS", str(tmp_path / "elsewhere"))
    record_pass(tmp_path, "one")
    assert passed(tmp_path) == {"one"}
    assert list(tmp_path.iterdir()) == [tmp_path / "elsewhere"]
