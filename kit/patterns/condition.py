"""`Condition`: a conditional edge with two answers."""

from collections.abc import Callable
from typing import Any

from kit.engine.context import note
from kit.patterns.block import Block, Site
from kit.patterns.cel import about_step_input
from kit.patterns.content import StepInput
from kit.patterns.lanes import WorkflowState
from kit.patterns.questions import once_answered, require_function, wording, yes_or_no
from kit.patterns.step import Steps, as_blocks


class Condition(Block):
    """Run `steps` if the evaluator gives True, or else `else_steps`.

    The evaluator is a bool, a function of the `StepInput`, or a CEL expression. With no
    `else_steps`, False hands the content on unchanged.
    """

    def __init__(
        self,
        *,
        name: str = "condition",
        evaluator: Callable[[StepInput], Any] | str | bool,
        steps: Steps,
        else_steps: Steps | None = None,
    ) -> None:
        self.steps = as_blocks(f"The steps of {name!r}", steps)
        self.else_steps = as_blocks(f"The else_steps of {name!r}", else_steps) if else_steps else []
        super().__init__(name, [*self.steps, *self.else_steps])
        self.label = wording(evaluator)
        self.evaluator: Callable[[StepInput], Any]
        if isinstance(evaluator, bool):
            self.evaluator = lambda step_input: evaluator
        elif isinstance(evaluator, str):
            self.evaluator = about_step_input(evaluator)
        else:
            require_function(f"The evaluator of {name!r}", evaluator, "step_input")
            self.evaluator = evaluator

    def wire(self, site: Site, then: str) -> int:
        site = site.within(self)
        end = f"{self.name} (end)"
        if_true = self.steps[0].name
        if_false = self.else_steps[0].name if self.else_steps else end

        def record(answer: object) -> bool:
            held = yes_or_no(f"The evaluator of {self.name!r}", answer)
            default = (f"{if_false} by default", None if held else True)
            note("conditions", [(f"{if_true} if {self.label}", held), default])
            return held

        def evaluate(state: WorkflowState) -> Any:
            return once_answered(self.evaluator(site.lane.step_input(state)), record)

        site.add(self.name)
        site.builder.add_conditional_edges(self.name, evaluate, {True: if_true, False: if_false})
        longest = max(site.chain(self.steps, end), site.chain(self.else_steps, end))
        site.add(end, lambda state: site.lane.finish(self.name, site.lane.baton(state)))
        site.link(end, then)
        return longest + 2
