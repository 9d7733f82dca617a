"""A program that was written against a release keeps working."""

import json
import shutil
from operator import attrgetter
from pathlib import Path

import pytest
from typer.main import get_command

from kit import START, diagnose, draw
from kit.cli import app
from kit.examples.refund import graph
from kit.grading.exercise import load
from kit.grading.grader import grade
from tests.release.surface import parameters_of

SURFACE = json.loads((Path(__file__).parent / "4f9beae/surface.json").read_bytes())
ORDER = {"amount": 200, "paid": True}


@pytest.mark.parametrize("name", SURFACE)
def test_every_released_call_is_still_accepted(name):
    then, now = SURFACE[name], parameters_of(name)
    assert (then is None) == (now is None)
    then, now = ([each.split(" ", 2) for each in side or []] for side in (then, now))

    for place, (parameter, kind, *default) in enumerate(then):
        candidates = now[place : place + 1] if kind.startswith("POSITIONAL") else now
        assert [parameter, kind, *default] in [each[: 2 + len(default)] for each in candidates]
    added = [each for each in now if each[0] not in [old[0] for old in then]]
    assert [each for each in added if len(each) == 2 and "VAR" not in each[1]] == []


def test_every_released_member_is_still_there():
    run = graph.run(ORDER)
    step = run.steps[0]
    task = step.tasks[0]
    members = [
        (run, "trace state outcome error question steps history replay resume fork save"),
        (run.wiring, "edges barriers schema.hints"),
        (step, "nodes updates edges began ended tasks"),
        (task, "node update edges began ended send error inner"),
        (task.decisions[0], "answers edges"),
        (step.edges[0], "source target kind label"),
        (graph.wiring.nodes["route"], "routers ways_out gotos edges"),
        (graph.get_graph(), "draw_ascii draw_mermaid"),
        (draw(run), "svg dot mermaid save"),
        (diagnose(graph.run(ORDER, max_steps=1))[0], "code node message within"),
    ]
    for owner, names in members:
        assert len(attrgetter(*names.split())(owner)) == len(names.split())
    assert run.history[0].nodes == [START]
    assert graph.wiring.schema.hints["paid"] is bool


def test_a_picture_keeps_the_names_that_pages_rely_on():
    svg = draw(graph.run(ORDER)).svg
    for name in ['data-node="review"', 'data-source="route"', 'data-target="review"', "ww-lit"]:
        assert name in svg


def test_every_released_command_and_flag_is_still_there():
    flags = {"check": "--json", "grade": "--csv", "refresh": "--redraw"}
    commands = get_command(app).commands
    assert {"lab", "init", "progress", "reset", "verify", "mutate", *flags} <= commands.keys()
    for command, flag in flags.items():
        assert flag in [name for parameter in commands[command].params for name in parameter.opts]


@pytest.mark.slow
def test_a_fork_of_the_released_course_still_grades(unpack):
    root = unpack("course")
    shutil.rmtree(root / "exercises/cover_every_edge")  # It imports names that were never public.
    names = sorted(folder.name for folder in (root / "exercises").iterdir())
    exercises = [load(name, root) for name in names]
    verdicts = {each.name: grade(each, each.solution).verdict for each in exercises}
    assert verdicts == dict.fromkeys(names, "passed")
    assert len(names) == 43
