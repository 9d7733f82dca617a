"""`Router`: a block that selects some of its choices, and runs them from a queue."""

from collections.abc import Callable
from typing import Any

from kit.patterns.block import Block, BuildContext
from kit.patterns.cel import compile_for_step
from kit.patterns.content import StepInput
from kit.patterns.lanes import WorkflowState
from kit.patterns.step import Steps, as_blocks
from kit.patterns.user_functions import deciding_with, require_function, with_result
from kit.record.notes import Conditions, Rule
from kit.record.stored import Values
from kit.rules.running import add_note
from kit.text.names import join_names, suggest
from kit.text.translation import tr


class Router(Block):
    """Run the `choices` that the selector returns, one after another.

    The selector is a function of the `StepInput` or a CEL expression. It returns a choice, a
    choice's name, or a list of these.
    """

    def __init__(
        self, *, name: str = "router", selector: Callable[[StepInput], Any] | str, choices: Steps
    ) -> None:
        super().__init__(name, as_blocks(tr("The choices of {name!r}", name=name), choices))
        self.choices = {
            block.name: given for block, given in zip(self.children, choices, strict=True)
        }
        if isinstance(selector, str):
            selector = compile_for_step(selector, step_choices=list(self.choices))
        require_function(tr("The selector of {name!r}", name=name), selector, "step_input")
        self.selector = selector

    def wire(self, context: BuildContext, next_node: str) -> int:
        context = context.inside_box(self)
        end = f"{self.name} (end)"

        def select(state: WorkflowState) -> Any:
            if state["_queues"].get(self.name):  # The selector has already filled the queue.
                return None
            return with_result(self.selector(context.lane.step_input(state)), self._queue_choices)

        def mark_finished(state: WorkflowState) -> Values:
            _, *rest = state["_queues"][self.name]
            update = {"_queues": {self.name: rest}}
            return (
                update
                if rest
                else update | context.lane.finish(self.name, context.lane.read(state))
            )

        context.add_node(self.name, select)
        router = deciding_with(self.selector, self.next_selected)
        context.builder.add_conditional_edges(self.name, router, list(self.choices))
        most_steps = sum(choice.wire(context, end) + 2 for choice in self.children)
        context.add_node(end, mark_finished)
        out, extra = context.exit_node(self, next_node)
        context.builder.add_conditional_edges(
            end, self.next_choice_or_exit, {"more": self.name, "done": out}
        )
        return most_steps + extra

    def next_selected(self, state: WorkflowState) -> str:
        chosen = state["_queues"][self.name][0]
        add_note(
            Conditions([(Rule("selected_next", name), name == chosen) for name in self.choices])
        )
        return chosen

    def next_choice_or_exit(self, state: WorkflowState) -> str:
        more = bool(state["_queues"][self.name])
        default = (Rule("default", "done"), None if more else True)
        add_note(Conditions([(Rule("more", "more"), more), default]))
        return "more" if more else "done"

    def _queue_choices(self, answer: object) -> Values:
        picks = answer if isinstance(answer, (list, tuple)) else [answer]
        queue = [self._name_of(pick) for pick in picks]
        if not queue or len(set(queue)) < len(queue):
            raise ValueError(
                tr(
                    "The selector of {name!r} returned {answer!r}. It must return one or more of "
                    "{choices}, each at most once.",
                    name=self.name,
                    answer=answer,
                    choices=join_names(self.choices),
                )
            )
        return {"_queues": {self.name: queue}}

    def _name_of(self, pick: object) -> str:
        for name, choice in self.choices.items():
            if pick in (name, choice):
                return name
        advice = suggest(pick, self.choices)
        if isinstance(pick, Block):
            advice = tr("Add it to choices, or return the same object that is in choices.")
        raise ValueError(
            tr(
                "The selector of {name!r} returned {pick!r}, which is not among its choices. "
                "{advice}",
                name=self.name,
                pick=pick,
                advice=advice,
            )
        )
