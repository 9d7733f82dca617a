"""The lessons and the grader in the site's own Python, which Node runs here."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kit.catalog.course import read_course
from kit.course.notebooks import code_cells, read_notebook
from kit.grading.grader import grade
from tests.browser.site.in_pyodide.verdict_fields import fields_of

pytestmark = pytest.mark.slow

COURSE = read_course()
RUNNER = Path(__file__).with_name("pyodide.mjs")
DRIVE = "from kit.view.drive import drive_explorers; drive_explorers()"
ON_YOUR_COMPUTER = "needs LangGraph, which does not run in a browser"


def in_pyodide(site, job, given):
    command = ["node", RUNNER, site, "kernel_jobs", job]
    result = subprocess.run(
        command, input=json.dumps(given), capture_output=True, encoding="utf-8", timeout=1200
    )
    assert result.returncode == 0, result.stderr[-3000:]
    return json.loads(result.stdout)


def answers_to(exercise):
    yield "solution", exercise.solution
    yield "starter", exercise.starter
    for mistake in exercise.mistakes:
        yield mistake.name, mistake.source


def what_the_learner_reads(verdict):
    """The browser's limit on CPU time is longer, and a loop may be stopped on any of its lines."""
    kind = verdict["cause"]
    return (verdict["verdict"], kind) if kind.endswith("_limit") else verdict


def test_every_solution_starter_and_known_mistake_gets_the_local_verdict(built_site):
    answers = {
        f"{exercise.name}: {label}": (exercise, source)
        for exercise in COURSE.exercises.values()
        if not exercise.needs
        for label, source in answers_to(exercise)
    }
    with ThreadPoolExecutor(2) as pool:
        given = [(exercise.name, source, {}) for exercise, source in answers.values()]
        there = pool.submit(in_pyodide, built_site, "verdicts", given)
        here = [fields_of(grade(*answer)) for answer in answers.values()]
    different = {
        label: (local, in_browser)
        for label, local, in_browser in zip(answers, here, there.result(), strict=True)
        if what_the_learner_reads(local) != what_the_learner_reads(in_browser)
    }
    assert not different, json.dumps(different, indent=1)


def test_every_lesson_runs_with_every_control_or_says_that_it_needs_langgraph(built_site):
    lessons = {
        lesson.file: [*(cell.source for cell in code_cells(read_notebook(lesson.path))), DRIVE]
        for lesson in COURSE.lessons
    }
    results = in_pyodide(built_site, "notebooks", list(lessons.values()))
    faults = []
    for (lesson, cells), outputs in zip(lessons.items(), results, strict=True):
        for cell, shown in zip(cells, outputs, strict=True):
            if shown["error"] or shown["stderr"] or "whichway_wrong_answer" in shown["metadata"]:
                faults.append(f"{lesson}: {cell[:200]}\n{shown}")
        is_cut_short = any(ON_YOUR_COMPUTER in shown["text"] for shown in outputs)
        if is_cut_short != (lesson >= "13"):
            faults.append(f"{lesson}: says that it needs LangGraph: {is_cut_short}")
    assert not faults, "\n\n".join(faults)


ENDLESS = {
    "kept = []\nwhile True: kept.append(bytearray(99_999))": "memory_limit",
    "while True: pass": "cpu_limit",
    "while True:\n try:\n  while True: pass\n except: pass": "cpu_limit",
    "import re\nre.match('(a+)+$', 'a' * 99 + 'b')": "cpu_limit",
    "import time\ntime.sleep(1000)": "idle_limit",
    "import asyncio\nasyncio.run(asyncio.Event().wait())": "idle_limit",
    "while True: print('a' * 9999)": "output_limit",
    "def again(): again()\nagain()": "raised",
    "exit()": "exited",
    "input()": "called_input",
}


def test_an_answer_that_does_not_end_is_stopped_and_the_next_one_is_graded(built_site):
    limits = {"cpu_seconds": 0.6, "idle_seconds": 2, "memory_bytes": 20_000_000}
    limits |= {"output_bytes": 100_000}
    answers = [("revision_limit", source, limits) for source in ENDLESS]
    right = ("revision_limit", COURSE.exercise("revision_limit").solution, {})
    verdicts = in_pyodide(built_site, "verdicts", [right, *answers, right])
    causes = [verdict["cause"] for verdict in verdicts]
    assert causes == ["passed", *ENDLESS.values(), "passed"]
    assert verdicts[2]["message"].endswith("line 1: while True: pass")


SNAPSHOT = """
import asyncio, builtins, os, sys
from IPython import get_ipython
from kit.grading.exercise import load
from kit.grading.grader import grade

def snapshot():
    streams = sys.stdin, sys.stdout, sys.stderr, sys.__stdout__
    system = os.getcwd(), dict(os.environ), list(sys.path), sys.getrecursionlimit(), asyncio.run
    names = set(globals()), dict(vars(builtins)), sys.modules["__main__"], get_ipython()
    return streams, system, names, "exercises" in sys.modules

def is_unchanged_by(answer):
    before = snapshot()
    grade(load("revision_limit"), answer)
    return snapshot() == before
"""
MEDDLING = """
import builtins, os, sys
from IPython.display import display
display("not for the notebook")
builtins.len = builtins.mine = new_name = lambda value: value.__len__()
os.chdir("/"); os.environ["MINE"] = "1"; sys.path.append("/"); sys.setrecursionlimit(500)
sys.stdout.close()
"""
GRAPHS = """
import asyncio, operator, time
from typing import Annotated, TypedDict
from kit import START, StateGraph, explore
from kit.view.explorer.running import watchdog

class State(TypedDict):
    spin: bool
    log: Annotated[list, operator.add]

async def slow(state):
    await asyncio.sleep(0.02)
    return {"log": ["a_slow"]}

def quick(state):
    while state["spin"]:
        pass
    return {"log": ["b_quick"]}

builder = StateGraph(State).add_node("a_slow", slow).add_node("b_quick", quick)
both = builder.add_edge(START, "a_slow").add_edge(START, "b_quick").compile()
watchdog.BROWSER_CPU_SECONDS = 2
"""


def test_the_kernel_outlives_an_error_grading_async_nodes_and_an_endless_node(built_site):
    expected = {
        SNAPSHOT: "",
        f"is_unchanged_by({MEDDLING!r})": "True",
        "is_unchanged_by(load('revision_limit').solution)": "True",
        GRAPHS: "",
        "both.invoke({'spin': False})['log']": "['a_slow', 'b_quick']",
        "(await both.ainvoke({'spin': False}))['log']": "['a_slow', 'b_quick']",
        "session = explore(both, {'spin': False}, show=['timeline']).session": "",
        "session.widget.page_data['timeline']['tookTurns']": "True",
        "session.inputs.controls['spin'].value = True; session.button.click()": "",
        "print(session.current.result.detail[:33])": "The code was stopped in 'b_quick'\n",
        "session.inputs.controls['spin'].value = False; session.button.click()": "",
        "session.current.result.outcome": "'finished'",
    }
    outputs, [failed] = in_pyodide(built_site, "notebooks", [list(expected), ["1/0"]])
    assert "----> 1 1/0" in re.sub(r"\x1b\[[\d;]*m", "", failed["error"])
    assert not failed["stderr"] + failed["text"]
    shown = [each["error"] + each["stderr"] + each["text"] for each in outputs]
    assert shown == list(expected.values())
