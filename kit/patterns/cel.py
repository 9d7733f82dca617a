"""CEL expressions as evaluators, selectors and end conditions. All content reaches them as text."""

import json
from collections.abc import Callable, Collection
from typing import Any

from kit.patterns.content import StepInput, StepOutput, as_text
from kit.text.names import suggest

# The first argument of these macros declares a variable, as `w` in `words.all(w, w != "")`.
_MACROS_WITH_VARIABLE = ("all", "exists", "exists_one", "filter", "map")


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


class Expression:
    """A parsed expression in which every name is known."""

    def __init__(self, source: str, variables: Collection[str]) -> None:
        # Imported here because it is slow to import, and most workflows do not use it.
        from celpy import Environment
        from celpy.celparser import CELParseError
        from celpy.evaluation import base_functions

        self.source = source
        environment = Environment()
        try:
            tree = environment.compile(source)
        except CELParseError as error:
            raise ValueError(
                f"{source!r} is not valid CEL: it goes wrong near column {error.column or 1}. "
                "CEL writes &&, || and ! where Python writes and, or and not."
            ) from None
        self._check_names(tree, variables, base_functions)
        self.program = environment.program(tree)

    def evaluate(self, variables: dict[str, Any]) -> Any:
        from celpy.adapter import CELJSONEncoder, json_to_cel
        from celpy.evaluation import CELEvalError

        given = {name: json_to_cel(value) for name, value in variables.items()}
        try:
            result = self.program.evaluate(given)
        except CELEvalError as error:
            raise ValueError(
                f"The CEL expression {self.source!r} failed: {error.args[0]}. "
                "All content reaches it as text, and only steps that have run have an output."
            ) from None
        return json.loads(json.dumps(result, cls=CELJSONEncoder))  # Python's own bool, str or list.

    def _check_names(
        self, tree: Any, variables: Collection[str], built_in: Collection[str]
    ) -> None:
        """Refuse unknown names now. At run time, CEL ignores the one in `true || typo`."""
        functions = [*filter(str.isalnum, built_in), *_MACROS_WITH_VARIABLE, "has", "dyn"]
        methods = [call.children[1:] for call in tree.find_data("member_dot_arg")]
        bound = [
            name
            for method, *arguments in methods
            if method in _MACROS_WITH_VARIABLE and arguments
            for name in _names(arguments[0].children[0], "ident")
        ]
        for name in _names(tree, "ident"):
            if name not in [*variables, *bound, *functions]:  # A type is named like its function.
                self._refuse(f"variable {name!r}", suggest(name, variables))
        for name in [*_names(tree, "ident_arg"), *(str(method) for method, *_ in methods)]:
            if name not in functions:
                self._refuse(f"function {name!r}", suggest(name, functions))

    def _refuse(self, what: str, advice: str) -> None:
        raise ValueError(f"The CEL expression {self.source!r} has no {what}. {advice}")


def _names(tree: Any, rule: str) -> list[str]:
    return [str(found.children[0]) for found in tree.find_data(rule)]
