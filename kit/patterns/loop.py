"""`Loop`: a block that repeats its steps, built from a back edge and a counter."""

from collections.abc import Callable
from typing import Any

from kit.patterns.block import Block, BuildContext
from kit.patterns.cel import compile_for_round
from kit.patterns.content import StepOutput
from kit.patterns.lanes import AT_LIMIT, LoopProgress, WorkflowState, output_of
from kit.patterns.step import Steps, as_blocks
from kit.patterns.user_functions import (
    condition_label,
    deciding_with,
    require_bool,
    require_function,
    with_result,
)
from kit.record.notes import Conditions, LoopLimitReached, Rule
from kit.record.snapshot import snapshot
from kit.record.stored import Values
from kit.rules.running import add_note
from kit.text.limits import require_count
from kit.text.translation import tr, tr_later

AGAIN, DONE = "again", "done"

_END_CONDITION = tr_later("The end_condition of {name!r}")


class Loop(Block):
    """Repeat `steps` until `end_condition(outputs)` is True, or for `max_iterations` rounds.

    `outputs` holds this round's output of each of `steps`. A round starts from what the loop
    received, or with `forward_iteration_output` from the output of the round before.
    """

    def __init__(
        self,
        *,
        name: str = "loop",
        steps: Steps,
        end_condition: Callable[[list[StepOutput]], Any] | str | None = None,
        max_iterations: int = 3,
        forward_iteration_output: bool = False,
    ) -> None:
        super().__init__(name, as_blocks(tr("The steps of {name!r}", name=name), steps))
        self.max_iterations = require_count(
            tr("max_iterations of {name!r}", name=name), max_iterations
        )
        self.forwards_output = require_bool(forward_iteration_output, "forward_iteration_output")
        self.end_condition = end_condition
        self.is_done: Callable[[list[StepOutput], int], Any]
        if end_condition is None:
            self.is_done = lambda outputs, number: number == max_iterations
        elif isinstance(end_condition, str):
            self.is_done = compile_for_round(end_condition, max_iterations)
        else:
            require_function(tr(_END_CONDITION, name=name), end_condition, "outputs")
            self.is_done = lambda outputs, number: end_condition(outputs)
        # A loop that only counts its rounds has no label.
        self.label = condition_label(end_condition) if end_condition else ""

    def wire(self, context: BuildContext, next_node: str) -> int:
        context = context.inside_box(self)
        first, end = self.children[0].name, f"{self.name} (check)"

        def begin(state: WorkflowState) -> Values:
            received = context.lane.read(state).without_outputs(self.names)
            return {"_loops": {self.name: LoopProgress(received)}, **context.lane.write(received)}

        def check(state: WorkflowState) -> Any:
            received, finished, _ = state["_loops"][self.name]
            number = finished + 1

            def end_round(answer: object) -> Values:
                next_edge = self._next_edge(answer, number)
                update = {"_loops": {self.name: LoopProgress(received, number, next_edge)}}
                if next_edge != AGAIN:
                    return update | context.lane.finish(self.name, context.lane.read(state))
                return update if self.forwards_output else update | context.lane.write(received)

            outputs = [output_of(block.name, state) for block in self.children]
            return with_result(self.is_done(snapshot(outputs), number), end_round)

        context.add_node(self.name, begin)
        context.add_edge(self.name, first)
        body = context.chain(self.children, end)
        context.add_node(end, check)
        out, extra = context.exit_node(self, next_node)
        path_map = {AGAIN: first, DONE: out, **({AT_LIMIT: out} if self.label else {})}
        router = deciding_with(self.end_condition, self.repeat_or_exit)
        context.builder.add_conditional_edges(end, router, path_map)
        return 1 + self.max_iterations * (body + 1) + extra

    def repeat_or_exit(self, state: WorkflowState) -> str:
        """The router after the check node. It takes the edge that the check stored."""
        _, number, next_edge = state["_loops"][self.name]
        is_last = Rule("last_round", DONE, round=number, last_round=self.max_iterations)
        rules = (
            [Rule("if", DONE, self.label), is_last._replace(way=AT_LIMIT)]
            if self.label
            else [is_last]
        )
        rules.append(Rule("default", AGAIN))
        taken = [rule.way for rule in rules].index(next_edge)
        add_note(
            Conditions(
                [(rule, at == taken if at <= taken else None) for at, rule in enumerate(rules)]
            )
        )
        return next_edge

    def _next_edge(self, answer: object, number: int) -> str:
        if require_bool(answer, _END_CONDITION, self.name):
            return DONE
        if number < self.max_iterations:
            return AGAIN
        add_note(LoopLimitReached(self.name, self.max_iterations, self.forwards_output))
        return AT_LIMIT
