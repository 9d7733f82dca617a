"""`kit grade` should be at least 5 times as fast as otter-grader on the same class.

Run as `python -m tests.benchmarks.gradebook_peer [STUDENTS]`. It needs uv, with which it installs
otter-grader in a temporary environment. Each of 30 students answers one exercise, and no two
answers are the same text. Both graders run the same checks, and must agree on every student.

otter-grader gets its fastest setup: no container, one start for the class, and all the cores.
"""

import csv
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from kit.catalog.folders import PACKAGE
from kit.grading.exercise import load
from tests.browser.lab import KERNELSPEC
from tests.browser.server import KIT

PEER = "otter-grader==7.0.0"
EXERCISE = load("refund_graph")
OTTER_TEST = f"""
from otter.test_files import test_case

OK_FORMAT = False
name = "q1"

@test_case(points=1)
def test_answer(env):
    from pathlib import Path
    from kit.grading.answer import Answer
    from kit.grading.cases import Failure
    from kit.grading.checks import load_check
    check = load_check(Path({str(EXERCISE.root)!r}), Path({str(EXERCISE.checks_file)!r}))
    try:
        check(Answer(env))
    except Failure:
        raise AssertionError from None
"""
OTTER_CLASS = """
import json, multiprocessing, pathlib
from concurrent.futures import ProcessPoolExecutor
from otter.api import grade_submission

def passes(notebook):
    return notebook.stem, grade_submission(str(notebook), "autograder.zip", quiet=True).total == 1

with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
    results = dict(pool.map(passes, sorted(pathlib.Path("plain").resolve().glob("*.ipynb"))))
pathlib.Path("otter.json").write_text(json.dumps(results))
"""


def hand_in(folder, students, first_line):
    folder.mkdir()
    answers = [EXERCISE.solution, EXERCISE.alternative, EXERCISE.mistakes[0].source]
    for student in range(students):
        cell = nbformat.v4.new_code_cell(f"{first_line}# {student}\n{answers[student % 3]}")
        notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": KERNELSPEC})
        nbformat.write(notebook, folder / f"student{student}.ipynb")


def timed(command, folder, **environment):
    start = time.perf_counter()
    subprocess.run(
        command, cwd=folder, env=os.environ | environment, stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - start


def with_otter(folder, students):
    scripts = folder / "peer/bin"
    timed(["uv", "venv", "-q", "-p", sys.executable, "peer"], folder)
    install = ["uv", "pip", "install", "-q", "--compile-bytecode", "-p", "peer"]
    timed([*install, PEER, "ipykernel", "pydantic"], folder)
    (folder / "tests").mkdir()
    (folder / "tests/q1.py").write_text(OTTER_TEST, encoding="utf-8")
    timed([scripts / "otter", "generate"], folder)
    hand_in(folder / "plain", students, "")
    path = f"{scripts}{os.pathsep}{os.environ['PATH']}"
    command = [scripts / "python", "-c", OTTER_CLASS]
    seconds = timed(command, folder, PATH=path, PYTHONPATH=str(PACKAGE.parent))
    return seconds, json.loads((folder / "otter.json").read_bytes())


def with_kit(folder, students):
    hand_in(folder / "class", students, f"%%exercise {EXERCISE.name}\n")
    seconds = timed([KIT, "grade", "class", "--only", EXERCISE.name], folder)
    with (folder / "class-grades/scores.csv").open(encoding="utf-8-sig") as file:
        return seconds, {row["student"]: row["score"] == "1" for row in csv.DictReader(file)}


if __name__ == "__main__":
    students = int(sys.argv[1]) if sys.argv[1:] else 30
    with TemporaryDirectory() as scratch:
        theirs, their_passes = with_otter(Path(scratch), students)
        ours, our_passes = with_kit(Path(scratch), students)
    assert our_passes == their_passes == {f"student{n}": n % 3 < 2 for n in range(students)}
    print(f"{students} students. {PEER}: {theirs:.1f} s. kit grade, with feedback: {ours:.1f} s.")
    print(f"kit grade is {theirs / ours:.1f} times as fast.")
