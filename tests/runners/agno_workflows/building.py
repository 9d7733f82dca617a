"""Short ways to write a workflow. Importing this skips a test file where Agno is missing."""

import pytest

pytest.importorskip("agno", reason="Agno is not installed: add the extra `agno`.")

from agno.db.in_memory import InMemoryDb
from agno.workflow import Condition, Loop, Parallel, Router, Step, StepOutput, Steps, Workflow
from agno.workflow.types import HumanReview

from kit import diagnose
from kit.examples.agno_model import scripted_agent

__all__ = ["Condition", "HumanReview", "Loop", "Parallel", "Router", "Step", "StepOutput", "Steps"]


def flow(*steps, **options):
    return Workflow(name="flow", steps=list(steps), telemetry=False, **options)


def stored(*steps, **options):
    return flow(*steps, db=InMemoryDb(), **options)


def step(name, function=None, **review):
    """Its function reads nothing, so that it has no finding about its input."""
    return Step(
        name=name,
        executor=function or (lambda step_input: f"from {name}"),
        max_retries=0,
        human_review=HumanReview(**review),
    )


def reader(name="reader"):
    return step(name, lambda step_input: f"got {step_input.previous_step_content}")


def broken(name="broken", **review):
    return step(name, lambda step_input: 1 / 0, **review)


def stopper(name="stopper"):
    return step(name, lambda step_input: StepOutput(content="stopped", stop=True))


def agent(name, reply, **options):
    return Step(name=name, agent=scripted_agent(name, reply, **options))


def ids(subject):
    return [(each.id, each.node, each.level) for each in diagnose(subject, notices=True)]
