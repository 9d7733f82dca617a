"""The table of platforms in docs/install.md is true. Nothing is installed to check it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

MACS = ["aarch64-apple-darwin", "x86_64-apple-darwin"]
OTHERS = ["x86_64-pc-windows-msvc", "aarch64-manylinux_2_28", "x86_64-manylinux_2_28"]


def uv(*arguments, macos="13.0"):
    if not shutil.which("uv"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no uv on PATH.")
    return subprocess.run(
        ["uv", *arguments, "--python", sys.executable],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos},
        capture_output=True,
        encoding="utf-8",
    )


def output_of(result):
    assert result.returncode == 0, result.stderr
    return result.stdout + result.stderr


def target(platform, python):
    return ["--no-config", "--python-platform", platform, "--python-version", python]


def install_wheels(lock, platform, python, macos="13.0"):
    """A dry run, which fails unless the locked version of every package has a wheel."""
    options = ["--dry-run", "--offline", "--only-binary=:all:", "--target", lock.parent / "empty"]
    return uv("pip", "install", "-r", lock, *options, *target(platform, python), macos=macos)


@pytest.fixture(scope="module")
def readme_lock(tmp_path_factory):
    """The versions that `uv run --no-dev --extra openai` installs."""
    lock = tmp_path_factory.mktemp("readme") / "pylock.toml"
    output_of(uv("export", "--no-dev", "--extra=openai", "--no-emit-project", "-o", lock))
    return lock


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
@pytest.mark.parametrize("platform", MACS + OTHERS)
def test_the_readme_command_finds_wheels_and_brings_langgraph(readme_lock, platform, python):
    macos = "15.0" if python == "3.15" else "13.0"
    assert "+ langgraph==" in output_of(install_wheels(readme_lock, platform, python, macos))


@pytest.mark.parametrize("platform", MACS + OTHERS)
def test_the_newest_versions_that_pip_may_take_have_wheels(tmp_path, platform):
    lock = tmp_path / "pylock.toml"
    project = ["pyproject.toml", "--all-extras"]
    output_of(uv("pip", "compile", *project, *target(platform, "3.11"), "-o", lock))
    assert "+ langgraph==" in output_of(install_wheels(lock, platform, "3.11"))


@pytest.mark.parametrize(
    ("platform", "python", "macos", "package"),
    [
        ("aarch64-pc-windows-msvc", "3.13", "13.0", "pygraphviz"),
        ("x86_64-unknown-linux-musl", "3.13", "13.0", "google-re2"),
        ("aarch64-apple-darwin", "3.13", "12.0", "google-re2"),
        ("aarch64-apple-darwin", "3.15", "14.0", "google-re2"),
    ],
)
def test_the_other_platforms_lack_a_wheel(readme_lock, platform, python, macos, package):
    result = install_wheels(readme_lock, platform, python, macos)
    assert result.returncode != 0
    assert f"`{package}`" in result.stderr


def test_a_plain_install_leaves_langgraph_out():
    packages = output_of(uv("export", "--no-default-groups", "--no-hashes"))
    assert "\njupyterlab==" in packages
    assert "\nlang" not in packages
