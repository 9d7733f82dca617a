"""Installed outside the checkout, with no development package, the lab and the grader work."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from kit.grading.exercise import load
from tests.browser.server import KIT, kit_lab

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[1]
SHIPPED = [
    "pyproject.toml",
    "course.toml",
    "README.md",
    ".gitignore",
    "kit",
    "notebooks",
    "exercises",
    "solutions",
    "locales",
    "template",
]


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def wheel(source):
    run("uv", "build", "--wheel", cwd=source)
    [built] = source.glob("dist/*.whl")
    return built


def git_url(source):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "Course", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """One environment for both installs, since its dependencies are the slow part."""
    if not shutil.which("uv"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no uv on PATH.")
    folder = tmp_path_factory.mktemp("安装 目录")
    run("uv", "venv", "--python", sys.executable, cwd=folder)
    return folder / ".venv"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_course_serves_its_lessons_and_grades(environment, tmp_path, package):
    source = tmp_path / "source"
    source.mkdir()
    for name in SHIPPED:
        copy = shutil.copytree if (PROJECT / name).is_dir() else shutil.copy
        copy(PROJECT / name, source / name)
    install = ["uv", "pip", "install", "--python", environment, "--reinstall-package", "whichway"]
    run(*install, package(source), cwd=tmp_path)
    source.rename(tmp_path / "gone")
    kit = environment / KIT.parent.name / KIT.name

    (tmp_path / "answer.py").write_text(load("refund_graph").solution, encoding="utf-8")
    assert run(kit, "check", "refund_graph", "answer.py", cwd=tmp_path).startswith("Passed")
    in_chinese = run(kit, "check", "refund_graph", "answer.py", "--lang", "zh", cwd=tmp_path)
    assert in_chinese.startswith("已通过")

    assert list(environment.glob("**/kit/bundled/course.toml"))
    assert list(environment.glob("**/kit/bundled/locales/zh/notebooks/00_start.ipynb"))

    with kit_lab(tmp_path, kit=kit) as server:
        address = f"{server.url}api/contents?token={server.token}"
        with build_opener(ProxyHandler({})).open(address) as response:
            served = {entry["name"] for entry in json.load(response)["content"]}
    assert served >= {"conftest.py", *(path.name for path in PROJECT.glob("notebooks/*.ipynb"))}
