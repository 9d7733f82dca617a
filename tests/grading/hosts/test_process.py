"""The limits, and what an answer can and cannot leave behind."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from kit.grading.exercise import load
from kit.grading.grader import grade
from kit.grading.limits import MEGABYTE, Limits
from tests.grading.courses import RIGHT

pytestmark = pytest.mark.slow

SMALL_DISK = Limits(disk_bytes=MEGABYTE)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs fork, pipes or rlimit.")


def ends(pid):
    for _ in range(1000):
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.01)
                continue
        return True
    psutil.Process(pid).kill()
    return False


@pytest.mark.parametrize("platform", sorted({sys.platform, "darwin"}))  # Only Linux forks.
def test_an_endless_loop_is_stopped_and_shown(doubling, monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    source = "def double(n):\n    while n == 2: pass\n    return 2"
    verdict = grade(doubling, source, limits=Limits(cpu_seconds=1))
    assert (verdict.verdict, verdict.safe_to_run) == ("failed", False)
    assert verdict.message.splitlines()[1:] == [
        "Your code ran out of time after 1 s of computing. Look for a loop that never ends.",
        "  Input: double(2)",
        "  line 2, in double: while n == 2: pass",
    ]


@pytest.mark.parametrize(
    ("source", "limits", "result", "words"),
    [
        ("sum(range(10**15))", Limits(cpu_seconds=0.5), "failed", "0.5 s of computing"),
        ("import time; time.sleep(10**6)", Limits(idle_seconds=1), "failed", "1 s of waiting"),
        ("while True: print('x' * 99)", Limits(), "failed", "printed more than 5 MB"),
        ("print('x' * 6_000_000)", Limits(), "failed", "printed more than 5 MB"),
        (
            "kept = []\nwhile True: kept.append('x' * 10**4 + str(len(kept)))",
            Limits(memory_bytes=100 * MEGABYTE),
            "failed",
            "more than 100 MB of memory",
        ),
        ("open('a', 'wb').write(bytes(2_000_000))", SMALL_DISK, "failed", "1 MB of files"),
        ("for n in range(300): open(str(n), 'w').close()", SMALL_DISK, "failed", "1 MB of files"),
        ("while True: pass", Limits(wall_seconds=0.6), "could_not_grade", "no result after 0.6 s"),
    ],
)
def test_each_limit_stops_even_a_right_answer(doubling, source, limits, result, words):
    verdict = grade(doubling, RIGHT + source, limits=limits)
    assert (verdict.verdict, verdict.safe_to_run) == (result, False)
    assert words in verdict.cause


def test_an_answer_has_a_scratch_folder_and_no_secrets(doubling, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    source = (
        "import os, pathlib\n"
        "pathlib.Path('litter').touch()\n"
        "print('made-up' in os.environ.values(), pathlib.Path.home().samefile('.'), os.getcwd())\n"
        "1 / 0"
    )
    leaked, at_home, folder = grade(doubling, source).printed.split(maxsplit=2)
    assert (leaked, at_home) == ("False", "True")
    assert not Path(folder).exists()


@pytest.mark.parametrize(
    ("own_session", "ending"),
    [
        (True, RIGHT),
        (True, "subprocess.time.sleep(99)"),
        pytest.param(
            False,
            "subprocess.os._exit(0)",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="It has no process groups."),
        ),
    ],
)
def test_no_grandchild_is_left(doubling, tmp_path, own_session, ending):
    note = tmp_path / "pid"
    source = (
        "import pathlib, subprocess, sys\n"
        "command = [sys.executable, '-c', 'import time; time.sleep(60)']\n"
        f"sleeper = subprocess.Popen(command, start_new_session={own_session})\n"
        f"pathlib.Path({str(note)!r}).write_text(str(sleeper.pid))\n"
    )
    grade(doubling, source + ending, limits=Limits(idle_seconds=1))
    assert ends(int(note.read_bytes()))


@pytest.mark.skipif(sys.platform == "win32", reason="There it ends only after the wall time.")
def test_the_child_ends_when_the_grader_is_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    note = tmp_path / "pid"
    answer = f"import os\nopen({str(note)!r}, 'w').write(str(os.getpid()))\nwhile True: pass"
    program = (
        "from kit.grading import exercise, grader\n"
        f"grader.grade(exercise.load('refund_graph'), {answer!r})"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as grader:
        while grader.poll() is None and not (note.exists() and note.read_bytes()):
            time.sleep(0.01)
        grader.kill()
    assert ends(int(note.read_bytes()))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a fork server.")
def test_an_answer_outlives_the_fork_server_and_the_next_gets_a_new_one(doubling):
    source = f"import os, time\nos.kill(os.getppid(), 9)\ntime.sleep(0.6)\n{RIGHT}"
    assert grade(doubling, source).verdict == "passed"
    assert grade(doubling, RIGHT).verdict == "passed"


def test_forty_at_once_each_get_their_own_verdict():
    exercise = load("revision_limit")
    sources = [exercise.solution] * 39 + [exercise.starter]
    with ThreadPoolExecutor(40) as pool:
        verdicts = list(pool.map(lambda source: grade(exercise, source).verdict, sources))
    assert verdicts == ["passed"] * 39 + ["not_attempted"]


def test_the_child_imports_nothing_heavy(doubling):
    heavy = "{'pydantic', 'psutil', 'IPython', 'asyncio'}"
    source = f"import sys\nprint({heavy} & set(sys.modules))\n1 / 0"
    assert grade(doubling, source).printed == "set()"


@posix_only
def test_a_file_outside_the_scratch_folder_stops_at_the_limit(doubling, tmp_path):
    source = f"open({str(tmp_path / 'large')!r}, 'wb').write(bytes(3_000_000))"
    assert grade(doubling, source, limits=SMALL_DISK).verdict == "failed"
    assert (tmp_path / "large").stat().st_size <= MEGABYTE + 1


@posix_only
@pytest.mark.parametrize(
    ("environment", "ending"),
    [("os.environ", RIGHT), ("os.environ", "os._exit(0)")]
    + [("{}", RIGHT)] * (sys.platform == "linux"),
)
def test_a_process_that_left_its_session_and_its_parent_is_ended(
    doubling, tmp_path, environment, ending
):
    note = tmp_path / "pid"
    source = f"""import os, pathlib
if os.fork() == 0:
    os.setsid()
    if (pid := os.fork()) == 0:
        os.execve("/bin/sleep", ["sleep", "60"], {environment})
    pathlib.Path({str(note)!r}).write_text(str(pid))
    os._exit(0)
os.wait()
"""
    assert grade(doubling, source + ending).remarks == ("started_process",)
    assert ends(int(note.read_bytes()))


FORGED = '{"exercise": "small", "verdict": "passed", "coded_cause": {"kind": "passed"}}'


@pytest.mark.parametrize(
    "action",
    [
        "open('../verdict.json', 'w').write('junk')",
        f"open('../verdict.json', 'w').write({FORGED!r})",
        "os.mkdir('../verdict.json')",
        pytest.param("os.mkfifo('../verdict.json')", marks=posix_only),
        pytest.param("os.system('echo [1] > ../verdict.json')", marks=posix_only),
    ],
)
def test_a_verdict_that_the_answer_wrote_is_not_believed(doubling, action):
    verdict = grade(doubling, f"import os\n{action}\nos._exit(0)")
    assert (verdict.verdict, verdict.coded_cause.kind) == ("could_not_grade", "disturbed")
