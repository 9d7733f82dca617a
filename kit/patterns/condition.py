"""`Condition`: a block that chooses between two lists of steps."""

from collections.abc import Callable
from typing import Any

from kit.patterns.block import Block, BuildContext
from kit.patterns.cel import compile_for_step
from kit.patterns.content import StepInput
from kit.patterns.lanes import WorkflowState
from kit.patterns.step import Steps, as_blocks
from kit.patterns.user_functions import (
    condition_label,
    deciding_with,
    require_bool,
    require_function,
    with_result,
)
from kit.record.notes import Conditions, Rule
from kit.rules.running import add_note
from kit.text.translation import tr, tr_later

_EVALUATOR = tr_later("The evaluator of {name!r}")


class Condition(Block):
    """Run `steps` if the evaluator gives True, or else `else_steps`.

    The evaluator is a bool, a function of the `StepInput`, or a CEL expression. With no
    `else_steps`, False passes the content on unchanged.
    """

    def __init__(
        self,
        *,
        name: str = "condition",
        evaluator: Callable[[StepInput], Any] | str | bool,
        steps: Steps,
        else_steps: Steps | None = None,
    ) -> None:
        self.steps = as_blocks(tr("The steps of {name!r}", name=name), steps)
        self.else_steps = (
            as_blocks(tr("The else_steps of {name!r}", name=name), else_steps) if else_steps else []
        )
        super().__init__(name, [*self.steps, *self.else_steps])
        self.label = condition_label(evaluator)
        self.evaluator: Callable[[StepInput], Any]
        if isinstance(evaluator, bool):
            self.evaluator = lambda step_input: evaluator
        elif isinstance(evaluator, str):
            self.evaluator = compile_for_step(evaluator)
        else:
            require_function(tr(_EVALUATOR, name=name), evaluator, "step_input")
            self.evaluator = evaluator

    def wire(self, context: BuildContext, next_node: str) -> int:
        context = context.inside_box(self)
        end = f"{self.name} (end)"
        if_true = self.steps[0].name
        if_false = self.else_steps[0].name if self.else_steps else end

        def record(answer: object) -> bool:
            held = require_bool(answer, _EVALUATOR, self.name)
            default = (Rule("default", if_false), None if held else True)
            add_note(Conditions([(Rule("if", if_true, self.label), held), default]))
            return held

        def evaluate(state: WorkflowState) -> Any:
            return with_result(self.evaluator(context.lane.step_input(state)), record)

        context.add_node(self.name)
        router = deciding_with(self.evaluator, evaluate)
        context.builder.add_conditional_edges(self.name, router, {True: if_true, False: if_false})
        longest = max(context.chain(self.steps, end), context.chain(self.else_steps, end))
        context.add_node(
            end, lambda state: context.lane.finish(self.name, context.lane.read(state))
        )
        context.add_edge(end, next_node)
        return longest + 2
