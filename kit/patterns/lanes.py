"""A workflow's state, and how a step passes its content to the next.

A lane is a sequence of steps that run one after another. Each branch of a Parallel has its own
lane, so a step's input never depends on how fast the other branches are.
"""

from dataclasses import dataclass
from operator import or_
from typing import Annotated, Any, NamedTuple, TypedDict

from kit.patterns.content import StepInput, StepOutput
from kit.record.snapshot import snapshot
from kit.record.stored import Values

AT_LIMIT = "limit reached"


class LaneContent(NamedTuple):
    """What the next step in a lane receives."""

    content: Any = None
    earlier: tuple[str, ...] = ()  # The steps and blocks whose outputs it may see.

    def without_outputs(self, names: list[str]) -> "LaneContent":
        return LaneContent(self.content, tuple(name for name in self.earlier if name not in names))


class LoopProgress(NamedTuple):
    """How far a loop has come."""

    received: LaneContent  # What the loop started with.
    finished: int = 0  # The number of rounds.
    next_edge: str = ""  # The label of the edge that the loop takes next.


class WorkflowState(TypedDict, total=False):
    input: str  # Or any other value. The hint tells an explorer which control to offer.
    content: Any  # The latest content outside any Parallel, and so in the end the result.
    outputs: Annotated[dict[str, Any], or_]  # The latest content of each step and block.
    _lanes: Annotated[dict[str, LaneContent], or_]
    _loops: Annotated[dict[str, LoopProgress], or_]
    _queues: Annotated[dict[str, list[str]], or_]  # For each Router, the choices still to finish.


@dataclass(frozen=True)
class Lane:
    branch: str = ""  # The name of a Parallel's branch, or "" for the main lane.

    def read(self, state: WorkflowState) -> LaneContent:
        """What the lane's last step passed on."""
        held = state["_lanes"].get(self.branch, LaneContent())
        # The main lane reads the key `content`, so that a fork can edit it.
        return held if self.branch else held._replace(content=state.get("content"))

    def step_input(self, state: WorkflowState) -> StepInput:
        content, earlier = self.read(state)
        at_limit = [name for name, loop in state["_loops"].items() if loop.next_edge == AT_LIMIT]
        given = StepInput(
            input=state["input"],
            previous_step_content=content,
            previous_step_outputs={name: output_of(name, state) for name in earlier},
            loops_at_limit=[name for name in earlier if name in at_limit],
        )
        return snapshot(given)

    def write(self, current: LaneContent) -> Values:
        """The state update that passes `current` to the lane's next step."""
        update = {"_lanes": {self.branch: current}}
        return update if self.branch else {"content": current.content, **update}

    def finish(self, name: str, current: LaneContent) -> Values:
        """Like `write`, and also store the content as the output of the block `name`."""
        content, earlier = current.without_outputs([name])
        return {"outputs": {name: content}, **self.write(LaneContent(content, (*earlier, name)))}


def output_of(name: str, state: WorkflowState) -> StepOutput:
    return StepOutput(state["outputs"][name], step_name=name)
