"""`Loop`: a back edge and a counter."""

from collections.abc import Callable
from typing import Any

from kit.engine.context import note
from kit.engine.schema import Values
from kit.engine.snapshot import snapshot
from kit.patterns.block import Block, Site
from kit.patterns.cel import about_round
from kit.patterns.content import StepOutput
from kit.patterns.lanes import AT_LIMIT, Round, WorkflowState, output_of
from kit.patterns.questions import once_answered, require_function, wording, yes_or_no
from kit.patterns.step import Steps, as_blocks
from kit.text.limits import require_count

AGAIN, DONE = "again", "done"


class Loop(Block):
    """Repeat `steps` until `end_condition(outputs)` is True, or for `max_iterations` rounds.

    `outputs` holds this round's output of each of `steps`. A round starts from what the loop
    received, or with `forward_iteration_output` from what the round before made.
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
        super().__init__(name, as_blocks(f"The steps of {name!r}", steps))
        self.max_iterations = require_count(f"max_iterations of {name!r}", max_iterations)
        self.forwards = yes_or_no("forward_iteration_output", forward_iteration_output)
        self.is_done: Callable[[list[StepOutput], int], Any]
        if end_condition is None:
            self.is_done = lambda outputs, number: number == max_iterations
        elif isinstance(end_condition, str):
            self.is_done = about_round(end_condition, max_iterations)
        else:
            require_function(f"The end_condition of {name!r}", end_condition, "outputs")
            self.is_done = lambda outputs, number: end_condition(outputs)
        self.label = wording(end_condition) if end_condition else ""  # Empty: it only counts.

    def wire(self, site: Site, then: str) -> int:
        site = site.within(self)
        first, end = self.inside[0].name, f"{self.name} (check)"

        def begin(state: WorkflowState) -> Values:
            received = site.lane.baton(state).forgetting(self.names)
            return {"_loops": {self.name: Round(received)}, **site.lane.hand_on(received)}

        def check(state: WorkflowState) -> Any:
            received, finished, _ = state["_loops"][self.name]
            number = finished + 1

            def conclude(answer: object) -> Values:
                verdict = self._verdict(answer, number)
                update = {"_loops": {self.name: Round(received, number, verdict)}}
                if verdict != AGAIN:
                    return update | site.lane.finish(self.name, site.lane.baton(state))
                return update if self.forwards else update | site.lane.hand_on(received)

            outputs = [output_of(block.name, state) for block in self.inside]
            return once_answered(self.is_done(snapshot(outputs), number), conclude)

        site.add(self.name, begin)
        site.link(self.name, first)
        body = site.chain(self.inside, end)
        site.add(end, check)
        out, extra = site.way_out(self, then)
        ways = {AGAIN: first, DONE: out, **({AT_LIMIT: out} if self.label else {})}
        site.builder.add_conditional_edges(end, self.again_or_on, ways)
        return 1 + self.max_iterations * (body + 1) + extra

    def again_or_on(self, state: WorkflowState) -> str:
        """The router after the check, which has left its verdict in the state."""
        _, number, verdict = state["_loops"][self.name]
        is_last = f"round {number} is the last of {self.max_iterations}"
        cases = {DONE: f"if {self.label or is_last}"}
        if self.label:
            cases[AT_LIMIT] = f"if {is_last}"
        cases[AGAIN] = "by default"
        asked = list(cases)[: list(cases).index(verdict) + 1]
        answers = [
            (f"{way} {why}", way == verdict if way in asked else None) for way, why in cases.items()
        ]
        note("conditions", answers)
        return verdict

    def _verdict(self, answer: object, number: int) -> str:
        if yes_or_no(f"The end_condition of {self.name!r}", answer):
            return DONE
        if number < self.max_iterations:
            return AGAIN
        note("finding", ("loop_hit_limit", self._gave_up()))
        return AT_LIMIT

    def _gave_up(self) -> str:
        fix = "Raise max_iterations"
        if not self.forwards and self.max_iterations > 1:
            fix = "Every round started from the same content. Set forward_iteration_output=True"
        return (
            f"The loop {self.name!r} reached max_iterations={self.max_iterations} before its end "
            f"condition held, and the workflow went on. {fix}, or have a later step look at "
            "step_input.loops_at_limit."
        )
