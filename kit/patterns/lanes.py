"""A workflow's state, and how content travels through it.

Steps that follow one another share a lane. Each branch of a Parallel has a lane of its own, so
that what it sees never depends on how far the other branches have come.
"""

from dataclasses import dataclass
from operator import or_
from typing import Annotated, Any, NamedTuple, TypedDict

from kit.engine.schema import Values
from kit.engine.snapshot import snapshot
from kit.patterns.content import StepInput, StepOutput

AT_LIMIT = "limit reached"


class Baton(NamedTuple):
    """What the next step in a lane is handed."""

    content: Any = None
    earlier: tuple[str, ...] = ()  # The steps and blocks whose outputs it may see.

    def forgetting(self, names: list[str]) -> "Baton":
        return Baton(self.content, tuple(name for name in self.earlier if name not in names))


class Round(NamedTuple):
    """Where a loop stands."""

    received: Baton
    finished: int = 0
    verdict: str = ""  # The label of the edge that the loop takes next.


class WorkflowState(TypedDict, total=False):
    input: str  # Or any other value. The hint tells an explorer which control to offer.
    content: Any  # The latest content outside any Parallel, and so in the end the result.
    outputs: Annotated[dict[str, Any], or_]  # The latest content of each step and block.
    _lanes: Annotated[dict[str, Baton], or_]
    _loops: Annotated[dict[str, Round], or_]
    _queues: Annotated[dict[str, list[str]], or_]  # For each Router, the choices still to finish.


@dataclass(frozen=True)
class Lane:
    branch: str = ""  # The main lane is no branch.

    def baton(self, state: WorkflowState) -> Baton:
        held = state["_lanes"].get(self.branch, Baton())
        # Reading `content` itself lets a fork that edits it take effect.
        return held if self.branch else held._replace(content=state.get("content"))

    def step_input(self, state: WorkflowState) -> StepInput:
        content, earlier = self.baton(state)
        gave_up = [name for name, loop in state["_loops"].items() if loop.verdict == AT_LIMIT]
        given = StepInput(
            input=state["input"],
            previous_step_content=content,
            previous_step_outputs={name: output_of(name, state) for name in earlier},
            loops_at_limit=[name for name in earlier if name in gave_up],
        )
        return snapshot(given)

    def hand_on(self, baton: Baton) -> Values:
        """The update that gives `baton` to the next step."""
        update = {"_lanes": {self.branch: baton}}
        return update if self.branch else {"content": baton.content, **update}

    def finish(self, name: str, baton: Baton) -> Values:
        """The update with which a step or block ends: `baton.content` is its output."""
        content, earlier = baton.forgetting([name])
        return {"outputs": {name: content}, **self.hand_on(Baton(content, (*earlier, name)))}


def output_of(name: str, state: WorkflowState) -> StepOutput:
    return StepOutput(state["outputs"][name], step_name=name)
