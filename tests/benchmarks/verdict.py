"""A verdict beside a new process that imports LangGraph: `python -m tests.benchmarks.verdict`.

They take turns, and the medians of nine rounds are compared. Exits 1 if a verdict is slower.
"""

import subprocess
import sys
from functools import partial
from statistics import median
from timeit import timeit

from kit.grading.exercise import load
from kit.grading.grader import grade

EXERCISE = load("revision_limit")
PEER = "importing LangGraph"


def verdict(source, expected):
    assert grade(EXERCISE, source).verdict == expected


def import_langgraph():
    subprocess.run([sys.executable, "-c", "from langgraph.graph import StateGraph"], check=True)


if __name__ == "__main__":
    jobs = {
        "a right answer": partial(verdict, EXERCISE.solution, "passed"),
        "a wrong answer": partial(verdict, EXERCISE.mistakes[0].source, "failed"),
        PEER: import_langgraph,
    }
    rounds = [{name: timeit(job, number=1) for name, job in jobs.items()} for _ in range(9)]
    seconds = {name: median(each[name] for each in rounds) for name in jobs}
    for name, time in seconds.items():
        print(f"{name:20} {time * 1000:5.0f} ms, {time / seconds[PEER]:.2f} of the import")
    sys.exit(max(seconds.values()) > seconds[PEER])
