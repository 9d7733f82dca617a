"""Random workflows. Agno's plain run, and what its functions wrote down, are the judge."""

import asyncio
import os
from collections import Counter
from itertools import count
from random import Random

import pytest

from kit import compare, diagnose, draw, load_run, observe
from kit.diagnosis.reasons import why_not
from kit.record.notes import Skipped
from kit.text.names import END
from tests.runners.agno_workflows.building import (
    Condition,
    HumanReview,
    Loop,
    Parallel,
    Router,
    Step,
    StepOutput,
    Steps,
    agent,
    flow,
)

SEEDS = range(int(os.environ.get("GRAPHS", 40)))


class Maker:
    def __init__(self, seed, has_faults):
        self.random, self.has_faults = Random(seed), has_faults
        self.names, self.calls, self.raised = (f"n{number}" for number in count()), [], set()
        self.steps = set()
        self.workflow = flow(*self.some(3))

    def some(self, depth):
        return [self.block(depth - 1) for _ in range(self.random.randint(1, 3))]

    def block(self, depth):
        name, choose = next(self.names), self.random.choice
        kind = choose(["Step", "Step", "Steps", "Parallel", "Condition", "Loop", "Router"])
        if kind == "Step" or depth < 1:
            return self.step(name)
        steps = self.some(depth)
        if kind == "Steps":
            return Steps(name=name, steps=steps)
        if kind == "Parallel":
            return Parallel(*steps, name=name)
        if kind == "Condition":
            answer = choose([True, False])
            evaluator = choose([answer, lambda step_input: answer, f"{answer}".lower()])
            other = choose([None, self.some(depth)])
            return Condition(name=name, evaluator=evaluator, steps=steps, else_steps=other)
        if kind == "Loop":
            ends = [None, lambda outputs: True, "current_iteration == 2"]
            end = choose(ends + [lambda outputs: False] * self.has_faults)
            return Loop(name=name, steps=steps, end_condition=end, max_iterations=2)
        picks = self.random.sample(steps, self.random.randint(not self.has_faults, len(steps)))
        picks = [choose([each, each.name]) for each in picks]
        return Router(name=name, choices=steps, selector=lambda step_input: picks)

    def step(self, name):
        kinds = ["function"] * 8 + ["agent", "stop"] + ["raise"] * 3 * self.has_faults
        kind = self.random.choice(kinds)
        self.steps.add(name)

        def work(given):
            self.calls.append((name, str(given)))
            if kind == "raise":
                self.raised.add(name)
                raise KeyError(name)
            return f"from {name}"

        if kind == "agent":
            return agent(name, work)
        review = HumanReview(on_error=self.random.choice(["skip", "fail"]))
        return Step(
            name=name,
            executor=lambda given: StepOutput(content=work(_last(given)), stop=kind == "stop"),
            max_retries=self.random.randint(0, 1),
            human_review=review,
        )


def _last(step_input):
    return step_input.previous_step_content


def plain_result(workflow, is_async):
    try:
        return (asyncio.run(workflow.arun("go")) if is_async else workflow.run("go")).content
    except KeyError as error:
        return repr(error)


@pytest.mark.slow
@pytest.mark.parametrize("has_faults", [False, True])
def test_the_record_is_what_really_ran(has_faults, tmp_path):
    for seed in SEEDS:
        plain, watched, is_async = Maker(seed, has_faults), Maker(seed, has_faults), seed % 3 == 0
        expected = plain_result(plain.workflow, is_async)
        run = observe(watched.workflow, "go", {"arun": is_async})

        assert (repr(run.error) if run.error else run.state["output"]) == expected, seed
        assert Counter(watched.calls) == Counter(plain.calls), seed
        attempts = [each.node for task in run.tasks for each in task.attempts]
        ran = Counter(name for name in attempts if name in watched.steps)
        assert ran == Counter(name for name, _ in plain.calls), seed
        check_edges(run, seed)
        check_absences(run, seed)
        found = diagnose(run)
        if not has_faults:
            assert found == [], seed
        hidden = watched.raised - {run.failure.node if run.failure else None}
        assert hidden <= {each.node for each in diagnose(run, notices=True)}, seed
        if seed % 8 == 0:
            run.save(tmp_path / "run.json")
            assert compare(run, load_run(tmp_path / "run.json")).same, seed
            assert "ww-lit" in draw(run).svg


def check_edges(run, seed):
    """Every task but the first was reached by an edge, and no edge leads to what did not run."""
    reached = Counter(edge.target for task in run.tasks for edge in task.edges)
    assert reached.pop(END, 0) == (run.outcome == "finished"), seed
    assert reached.keys() == set(run.trace), seed
    declared = set(run.wiring.edges)
    for edge in (edge for task in run.tasks for edge in task.edges):
        in_router = any("Router" in box for box in run.wiring.nodes[edge.source].boxes)
        assert edge in declared or edge.label or in_router, (seed, edge)


def check_absences(run, seed):
    skipped = {name for task in run.tasks for note in task.noted(Skipped) for name in note.nodes}
    for name in set(run.wiring.names) - set(run.trace):
        assert name in skipped or "the run failed" in why_not(run, name).sentence, (seed, name)
