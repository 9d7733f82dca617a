"""A course small enough to build for each test: a fork of the kit with lessons of its own."""

import os
import shutil
import subprocess

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from kit.catalog.folders import BUNDLED, PACKAGE
from tests.browser.lab import KERNELSPEC
from tests.browser.server import KIT, jupyter_environment

STARTER = "def double(n):\n    return n\n"
RIGHT = "def double(n):\n    return n * 2\n"
TRIPLE = "def double(n):\n    return n * 3\n"
CHECKS = """
from kit.grading.cases import Case


def check(answer):
    case = Case("n=5")
    case.require(answer.function("double")(5) <= 10, "That is too large.")
    case.require(answer.function("double")(5) >= 10, "That is too small.")
"""
PRIVATE_CHECKS = """
from kit.grading.cases import try_call


def check(answer):
    try_call(answer.function("double"), 7351).require_result(14702, "It fails on 7351.")
"""
FITTED = "def double(n):\n    return 10\n"  # It passes CHECKS, and fails PRIVATE_CHECKS.
MISTAKES = """
[triple]
edits = [["* 2", "* 3"]]
message = "too large"

[halve]
edits = [["* 2", "/ 2"]]
message = "too small"
"""
FILES = {
    "exercises/{}/starter.py": STARTER,
    "exercises/{}/checks.py": CHECKS,
    "exercises/{}/hints.md": "Think of two.\n---\nMultiply.\n",
    "solutions/{}/solution.py": RIGHT,
    "solutions/{}/alternative.py": "double = lambda n: n + n\n",
    "solutions/{}/mistakes.toml": MISTAKES,
}
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def write(path, text, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, **{"encoding": "utf-8"} | options)


def write_notebook(path, *cells, **options):
    """A text that begins with "# " is a markdown cell, and any other text a code cell."""
    made = [
        (new_markdown_cell if cell.startswith("# ") else new_code_cell)(cell)
        if isinstance(cell, str)
        else cell
        for cell in cells
    ]
    notebook = new_notebook(cells=made, metadata={"kernelspec": KERNELSPEC})
    write(path, nbformat.writes(notebook), **options)


def add_exercise(root, name, changes=None):
    """`changes` gives other text, or None for no file, by a file's last name."""
    for pattern, text in FILES.items():
        path = root / pattern.format(name)
        if (text := (changes or {}).get(path.name, text)) is not None:
            write(path, text)


def fork(root):
    shutil.copytree(PACKAGE, root / "kit")
    (root / "notebooks").mkdir()
    shutil.copy(BUNDLED / "notebooks/conftest.py", root / "notebooks")
    return root


def kit(root, *arguments, cwd=None, **environment):
    """Run the fork's `kit` command."""
    ours = jupyter_environment(root / ".home") | {"PYTHONPATH": str(root)} | environment
    inherited = {name: value for name, value in os.environ.items() if name != "WHICHWAY_PROGRESS"}
    return subprocess.run(
        [KIT, *arguments],
        cwd=cwd or root,
        env=inherited | ours,
        capture_output=True,
        encoding="utf-8",
    )
