"""The input and the output of a workflow step."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from pydantic_core import to_json


@dataclass(frozen=True)
class StepOutput:
    """The result of a step. The workflow fills in `step_name`."""

    content: Any = None
    _: KW_ONLY
    step_name: str = ""


@dataclass(frozen=True, kw_only=True)
class StepInput:
    """The argument of an executor, evaluator or selector. It is a copy, and safe to change."""

    input: Any = None  # What the workflow was run on.
    previous_step_content: Any = None  # None for the first step.
    previous_step_outputs: dict[str, StepOutput] = field(default_factory=dict)
    loops_at_limit: list[str] = field(default_factory=list)  # Earlier loops that hit their limit.


def as_text(content: Any) -> str:
    """Return a text unchanged, "" for None, and JSON for any other value."""
    if content is None or isinstance(content, str):
        return content or ""
    return to_json(content, fallback=str).decode()
