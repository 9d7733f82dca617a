"""The `kit` command as a person calls it, in a Chinese folder and under an ASCII locale."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from kit.cli import app
from kit.course import lab
from kit.grading.progress import record_pass
from tests.course import tiny
from tests.course.tiny import RIGHT, STARTER, TRIPLE, add_exercise, fork, write, write_notebook

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = fork(tmp_path_factory.mktemp("fork"))
    add_exercise(root, "double")
    add_exercise(root, "leaky", {"solution.py": "def double(n):\n    return min(n * 2, 99)\n"})
    write_notebook(root / "notebooks/00_start.ipynb", "# 开始", f"%%exercise double\n{STARTER}")
    return root


@pytest.fixture
def here(tmp_path):
    (tmp_path / "我的 文件").mkdir()
    return tmp_path / "我的 文件"


@pytest.fixture
def kit(root, here):
    return lambda *arguments, cwd=here: tiny.kit(root, *arguments, cwd=cwd, **tiny.ASCII_LOCALE)


@pytest.mark.parametrize(
    ("answer", "status", "verdict", "words"),
    [
        (f"# 加倍\n{RIGHT}", 0, "passed", "Passed: double"),
        (TRIPLE, 1, "failed", "That is too large."),
        (STARTER, 1, "not_attempted", "still the starter"),
    ],
)
def test_check_gives_the_verdict_as_status_and_json(kit, here, answer, status, verdict, words):
    write(here / "答案.py", answer, encoding="utf-8-sig", newline="\r\n")
    result = kit("check", "double", "答案.py", "--json")
    fields = json.loads(result.stdout)
    assert words in fields.pop("message")
    assert (result.returncode, fields) == (status, {"exercise": "double", "verdict": verdict})


def test_check_prints_any_text(kit, here):
    write(here / "答案.py", "raise ValueError('审批 →')")
    assert "ValueError: 审批 →" in kit("check", "double", "答案.py").stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "duoble", "a.py"], "There is no exercise 'duoble'. Did you mean"),
        (["check", "double", "没有.py"], "There is no file 没有.py."),
        (["check", "double", "a.ipynb"], "For notebooks, use `kit grade`."),
        (["init", "a.ipynb/课程"], "Cannot write to a.ipynb"),
        (["progress"], "There is no workspace in whichway-course."),
        (["verify", "--course", "没有"], "There is no course in 没有."),
        (["verify", "7"], "There is no lesson '7'."),
    ],
)
def test_a_wrong_call_gets_one_line_and_status_2(kit, here, arguments, words):
    write(here / "a.ipynb", "")
    result = kit(*arguments)
    [line] = result.stderr.splitlines()
    assert words in line
    assert (result.returncode, result.stdout) == (2, "")


def test_a_learner_sets_up_works_and_starts_again(kit, monkeypatch, here):
    workspace = here / "whichway-course"
    assert kit("init").stdout.splitlines() == [
        "Added 00_start.ipynb.",
        "Added conftest.py.",
        f"Your workspace is {workspace}",
    ]
    write_notebook(workspace / "00_start.ipynb", "'mine'")
    assert kit("init", cwd=workspace).stdout.splitlines() == [
        "Kept your edited 00_start.ipynb.",
        f"Your workspace is {workspace}",
    ]
    record_pass(workspace, "double")
    board = kit("progress").stdout
    assert "开始" in board
    assert "1 of 1" in board
    output = kit("reset", "0", cwd=workspace).stdout
    assert output.startswith("Your version, as it was last saved, is kept as")
    assert "00_start-1.ipynb\nRestored 00_start.ipynb. If it is open, its unsaved" in output
    monkeypatch.setenv("JPY_PARENT_PID", "1")  # As for `!kit reset` in a cell.
    assert "Delete this cell" in kit("reset", "0", cwd=workspace).stdout


def test_a_workspace_keeps_to_the_course_that_made_it(kit, here):
    add_exercise(here / "我的课", "01_own/own")
    write(here / "我的课/course.toml", "version = 1")
    write_notebook(here / "我的课/notebooks/01_own.ipynb", "# Own", "%%exercise own")
    write(here / "a.py", RIGHT)
    assert kit("check", "own", "a.py").returncode == 2
    assert kit("check", "own", "a.py", "--course", "我的课").returncode == 0
    assert kit("check", "own", "../../a.py", cwd=here / "我的课/notebooks").returncode == 0

    assert kit("init", "--course", "我的课").stdout.startswith("Added 01_own.ipynb.")
    assert kit("init").stdout.startswith("Your workspace is")
    assert "Next: own, in 01_own.ipynb" in kit("progress").stdout
    assert kit("check", "own", "../a.py", cwd=here / "whichway-course").returncode == 0


def test_grade_keeps_chinese_names(kit, here):
    write(here / "班级/李四/double.py", TRIPLE)
    result = kit("grade", "班级", "--csv", "成绩.csv")
    assert "1 × That is too large." in result.stdout
    assert (here / "成绩.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "student,double,leaky",
        "李四,failed,not_attempted",
    ]


def test_mutate_lists_what_slips_through(kit):
    result = kit("mutate")
    assert result.stdout.startswith("leaky: These changes to the solution still pass.")
    assert "\n  99 to 98 in: return min(n * 2, 99)\n" in result.stdout
    assert result.stdout.endswith("Exercises: 2. Problems: 1.\n")
    assert result.returncode == 1


@pytest.mark.parametrize(
    ("arguments", "folder", "passed_on"),
    [
        ([], "whichway-course", []),
        (["--", "--port", "9"], "whichway-course", ["--port", "9"]),
        (["mine", "--", "--no-browser"], "mine", ["--no-browser"]),
    ],
)
def test_lab_passes_on_what_follows_the_dashes(tmp_path, monkeypatch, arguments, folder, passed_on):
    launches = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(lab, "launch", lambda where, _, args: launches.append((where.name, args)))
    CliRunner().invoke(app, ["lab", *arguments])
    assert launches == [(folder, passed_on)]


def test_starting_the_command_loads_nothing_of_jupyter():
    code = "import sys, kit.cli, kit.grading.grader; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"nbformat", "IPython", "ipywidgets", "jupyterlab", "rich"} & set(loaded)
