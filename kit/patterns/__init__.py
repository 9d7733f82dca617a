"""Gateways and workflow blocks, as other frameworks have them, built from nodes and edges."""

from kit.patterns.condition import Condition
from kit.patterns.content import StepInput, StepOutput
from kit.patterns.gateways import Case, Exclusive, Inclusive, MultiSelection
from kit.patterns.loop import Loop
from kit.patterns.parallel import Parallel
from kit.patterns.router import Router
from kit.patterns.step import Step
from kit.patterns.workflow import Workflow

__all__ = [
    "Case",
    "Condition",
    "Exclusive",
    "Inclusive",
    "Loop",
    "MultiSelection",
    "Parallel",
    "Router",
    "Step",
    "StepInput",
    "StepOutput",
    "Workflow",
]
