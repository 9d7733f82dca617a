"""`kit grade`: ten times the class should take at most 11 times as long, in level memory.

Run as `python -m tests.benchmarks.gradebook [STUDENTS]`, which grades STUDENTS (30) and ten times
as many. Each student hands in a notebook with three answers, and no two answers are the same text.
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import psutil

from kit.grading.exercise import load
from tests.browser.server import KIT

EXERCISES = ["refund_graph", "revision_limit", "revision_verdict"]


def hand_in(folder, students):
    exercises = [load(name) for name in EXERCISES]
    for student in range(students):
        cells = []
        for exercise in exercises:
            answers = [exercise.solution, exercise.alternative, exercise.mistakes[0].source]
            source = f"%%exercise {exercise.name}\n# {student}\n{answers[student % 3]}"
            cells.append(nbformat.v4.new_code_cell(source))
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{student}.ipynb")


def megabytes(process):
    """The command's own resident memory. It runs a fixed number of answers at a time."""
    with suppress(psutil.NoSuchProcess):
        return process.memory_info().rss / 1e6
    return 0


def measure(students):
    with TemporaryDirectory() as scratch:
        folder, csv = Path(scratch, "class"), Path(scratch, "grades.csv")
        folder.mkdir()
        hand_in(folder, students)
        start, peak = time.perf_counter(), 0
        process = psutil.Popen([KIT, "grade", folder, "--csv", csv], stdout=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, megabytes(process))
            time.sleep(0.1)
        seconds = time.perf_counter() - start
        assert csv.read_text(encoding="utf-8-sig").count("passed") == students * 2
    print(f"{students:4} students: {seconds:6.1f} s, peak {peak:.0f} MB")
    return seconds, peak


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 30
    small, large = measure(size), measure(size * 10)
    print(f"Time: {large[0] / small[0]:.1f} times. Memory: {large[1] / small[1]:.2f} times.")
