"""`Router`: a conditional edge with an answer for each choice, and a queue of those selected."""

from collections.abc import Callable
from typing import Any

from kit.engine.context import note
from kit.engine.schema import Values
from kit.patterns.block import Block, Site
from kit.patterns.cel import about_step_input
from kit.patterns.content import StepInput
from kit.patterns.lanes import WorkflowState
from kit.patterns.questions import once_answered, require_function
from kit.patterns.step import Steps, as_blocks
from kit.text.names import join_names, suggest


class Router(Block):
    """Run those of `choices` that the selector returns, one after another.

    The selector is a function of the `StepInput` or a CEL expression. It returns a choice, a
    choice's name, or a list of these.
    """

    def __init__(
        self, *, name: str = "router", selector: Callable[[StepInput], Any] | str, choices: Steps
    ) -> None:
        super().__init__(name, as_blocks(f"The choices of {name!r}", choices))
        self.choices = {
            block.name: given for block, given in zip(self.inside, choices, strict=True)
        }
        if isinstance(selector, str):
            selector = about_step_input(selector, step_choices=list(self.choices))
        require_function(f"The selector of {name!r}", selector, "step_input")
        self.selector = selector

    def wire(self, site: Site, then: str) -> int:
        site = site.within(self)
        end = f"{self.name} (end)"

        def select(state: WorkflowState) -> Any:
            if state["_queues"].get(self.name):  # Back for the next of those already selected.
                return None
            return once_answered(self.selector(site.lane.step_input(state)), self._enqueue)

        def tick_off(state: WorkflowState) -> Values:
            _, *rest = state["_queues"][self.name]
            update = {"_queues": {self.name: rest}}
            return update if rest else update | site.lane.finish(self.name, site.lane.baton(state))

        site.add(self.name, select)
        site.builder.add_conditional_edges(self.name, self.next_selected, list(self.choices))
        all_in_turn = sum(choice.wire(site, end) + 2 for choice in self.inside)
        site.add(end, tick_off)
        out, extra = site.way_out(self, then)
        site.builder.add_conditional_edges(end, self.more_or_on, {"more": self.name, "done": out})
        return all_in_turn + extra

    def next_selected(self, state: WorkflowState) -> str:
        chosen = state["_queues"][self.name][0]
        note("conditions", [(f"{name} is selected next", name == chosen) for name in self.choices])
        return chosen

    def more_or_on(self, state: WorkflowState) -> str:
        more = bool(state["_queues"][self.name])
        default = ("done by default", None if more else True)
        note("conditions", [("more if a selected choice has yet to run", more), default])
        return "more" if more else "done"

    def _enqueue(self, answer: object) -> Values:
        picks = answer if isinstance(answer, (list, tuple)) else [answer]
        queue = [self._name_of(pick) for pick in picks]
        if not queue or len(set(queue)) < len(queue):
            raise ValueError(
                f"The selector of {self.name!r} returned {answer!r}. It must return one or more "
                f"of {join_names(self.choices)}, each at most once."
            )
        return {"_queues": {self.name: queue}}

    def _name_of(self, pick: object) -> str:
        for name, choice in self.choices.items():
            if pick in (name, choice):
                return name
        advice = suggest(pick, self.choices)
        if isinstance(pick, Block):
            advice = "Add it to choices, or return one of the very objects that are there."
        raise ValueError(
            f"The selector of {self.name!r} returned {pick!r}, which is not among its choices. "
            f"{advice}"
        )
