"""CEL expressions as evaluators, selectors and end conditions. All content reaches them as text."""

from collections.abc import Callable
from typing import Any

from kit.patterns.cel_expression import Expression
from kit.patterns.content import StepInput, StepOutput, as_text


def compile_for_step(source: str, **constants: Any) -> Callable[[StepInput], Any]:
    """The expression as a function of a `StepInput`."""

    def variables(step_input: StepInput) -> dict[str, Any]:
        outputs = step_input.previous_step_outputs
        return {
            "input": as_text(step_input.input),
            "previous_step_content": as_text(step_input.previous_step_content),
            "previous_step_outputs": {name: as_text(out.content) for name, out in outputs.items()},
            "loops_at_limit": step_input.loops_at_limit,
            **constants,
        }

    expression = Expression(source, variables(StepInput()))
    return lambda step_input: expression.evaluate(variables(step_input))


def compile_for_round(source: str, max_iterations: int) -> Callable[[list[StepOutput], int], Any]:
    """The expression as a function of a round's outputs and its number."""

    def variables(outputs: list[StepOutput], number: int) -> dict[str, Any]:
        return {
            "current_iteration": number,
            "max_iterations": max_iterations,
            "last_step_content": as_text(outputs[-1].content),
            "step_outputs": {output.step_name: as_text(output.content) for output in outputs},
        }

    expression = Expression(source, variables([StepOutput()], 1))
    return lambda outputs, number: expression.evaluate(variables(outputs, number))
