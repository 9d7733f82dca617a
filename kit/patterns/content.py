"""What the steps of a workflow receive and hand on."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from pydantic_core import to_json


@dataclass(frozen=True)
class StepOutput:
    """What a step made. The workflow fills in `step_name`."""

    content: Any = None
    _: KW_ONLY
    step_name: str = ""


@dataclass(frozen=True, kw_only=True)
class StepInput:
    """What an executor, an evaluator or a selector is given. It is a copy, theirs to change."""

    input: Any = None  # What the workflow was run on.
    previous_step_content: Any = None  # None for the first step.
    previous_step_outputs: dict[str, StepOutput] = field(default_factory=dict)
    loops_at_limit: list[str] = field(default_factory=list)  # Earlier loops that gave up.


def as_text(content: Any) -> str:
    """Text as it is, None as no text, and anything else as JSON."""
    if content is None or isinstance(content, str):
        return content or ""
    return to_json(content, fallback=str).decode()
