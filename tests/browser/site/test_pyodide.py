"""The lessons and the grader in the site's own Python, which Node runs here."""

import json
import re
import subprocess
from importlib import import_module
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
# What the frameworks log for the faults that lessons 16 and 24 make on purpose.
KNOWN_WARNING = re.compile(
    r"Task tools .* wrote to unknown channel branch:to:tech, .*\n"
    r"|Traceback .*\n(  .*\n)+ValueError: The card was refused\n"
)
# The bundles that each group of lessons downloads. Each group gets a new Python.
DOWNLOADS = {
    range(11): set(),
    range(11, 23): {"LangGraph", "Typer"},
    range(23, 24): {"Agent Framework"},
    range(24, 25): {"Agno"},
}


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


def what_the_learner_reads(verdict, exercise):
    """The browser's limit on CPU time is longer, and a loop may be stopped on any of its lines."""
    kind = verdict["cause"]
    if "agno" in exercise.needs:  # It prints its log, which holds the paths of its own files.
        verdict = verdict | {"printed": ""}
    return (verdict["verdict"], kind) if kind.endswith("_limit") else verdict


def test_every_solution_starter_and_known_mistake_gets_the_local_verdict(
    built_site, shared_verdicts
):
    answers = {
        f"{exercise.name}: {label}": (exercise, source)
        for exercise in COURSE.exercises.values()
        for label, source in answers_to(exercise)
    }
    given = [(exercise.name, source, {}) for exercise, source in answers.values()]
    there = in_pyodide(built_site, "verdicts", given)
    # By now, the test of `kit verify` has graded most of these.
    here = [fields_of(grade(*answer)) for answer in answers.values()]
    different = {
        label: (local, in_browser)
        for label, local, in_browser in zip(answers, here, there, strict=True)
        if what_the_learner_reads(local, answers[label][0])
        != what_the_learner_reads(in_browser, answers[label][0])
    }
    assert not different, json.dumps(different, indent=1)


@pytest.mark.parametrize("numbers", DOWNLOADS, ids=lambda numbers: f"from {numbers[0]}")
def test_every_lesson_runs_with_every_control_and_downloads_only_its_framework(built_site, numbers):
    lessons = {
        lesson.file: [*(cell.source for cell in code_cells(read_notebook(lesson.path))), DRIVE]
        for lesson in COURSE.lessons
        if int(lesson.file[:2]) in numbers
    }
    results = in_pyodide(built_site, "notebooks", list(lessons.values()))
    faults = []
    for (lesson, cells), outputs in zip(lessons.items(), results, strict=True):
        for cell, shown in zip(cells, outputs, strict=True):
            stderr = KNOWN_WARNING.sub("", shown["stderr"])
            if shown["error"] or stderr or "whichway_wrong_answer" in shown["metadata"]:
                faults.append(f"{lesson}: {cell[:200]}\n{shown}")
    assert not faults, "\n\n".join(faults)
    lines = [line for outputs in results for shown in outputs for line in shown["updates"]]
    assert set(re.findall("Downloading (.+):", "\n".join(lines))) == DOWNLOADS[numbers]


def test_a_checkpoint_has_the_same_bytes_as_on_a_computer(built_site, monkeypatch):
    monkeypatch.syspath_prepend(RUNNER.with_name("in_pyodide"))  # The bytes name the module.
    here = import_module("checkpoint_values").stored_and_loaded()
    assert in_pyodide(built_site, "checkpoints", None) == here


GRADE = """
from kit.grading.exercise import load
from kit.grading.grader import grade
from kit.grading.limits import Limits

exercise = load("count_each_turn")
print(grade(exercise, exercise.solution, limits=Limits(cpu_seconds=1)).cause)
"""
WITH_STEP_TIMEOUT = """
from langgraph.graph import START, StateGraph

app = StateGraph(dict).add_node("a", lambda state: {}).add_edge(START, "a").compile()
app.step_timeout = 1
app.invoke({})
"""


def test_a_failed_download_can_be_tried_again_and_what_cannot_work_says_so(built_site):
    expected = {
        "import js; js.isOffline = True": "",
        "import langgraph.graph": "LangGraph could not be downloaded. Check your connection",
        GRADE: "The grader could not run: LangGraph could not be downloaded.",
        "js.isOffline = False": "",
        f"{GRADE}\n": "Your answer passes every check.",
        "import langgraph.checkpoint.sqlite.aio": "AsyncSqliteSaver and SqliteStore do not work",
        "import langgraph.store.sqlite": "AsyncSqliteSaver and SqliteStore do not work",
        WITH_STEP_TIMEOUT: "it cannot keep a time limit such as `step_timeout`",
    }
    [outputs] = in_pyodide(built_site, "notebooks", [list(expected)])
    for words, shown in zip(expected.values(), outputs, strict=True):
        assert words in shown["error"] + shown["text"]
    assert re.fullmatch(r"Downloading LangGraph: 1\.0 of \d\.\d MB\.", outputs[4]["updates"][1])
    assert outputs[4]["updates"][-2:] == ["Unpacking LangGraph.", ""]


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


GARBAGE = """
import gc, time
gc.disable()  # As when Python puts off its collections.
for _ in range(20):
    circle = [bytearray(30_000_000)]
    circle.append(circle)
    del circle
    time.sleep(0.3)
"""


def test_garbage_does_not_count_as_an_answers_memory(built_site):
    answer = GARBAGE + COURSE.exercise("revision_limit").solution
    given = [("revision_limit", answer, {"memory_bytes": 300_000_000})]
    assert [verdict["cause"] for verdict in in_pyodide(built_site, "verdicts", given)] == ["passed"]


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
