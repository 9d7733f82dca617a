"""`Parallel`: a block that runs its steps together, built from a fan-out and a barrier."""

from dataclasses import replace

from kit.patterns.block import Block, BuildContext
from kit.patterns.content import as_text
from kit.patterns.lanes import Lane, LaneContent, WorkflowState
from kit.patterns.step import Executor, as_blocks
from kit.record.stored import Values
from kit.text.translation import tr


class Parallel(Block):
    """Run the steps together, then join their contents in the order in which they are declared."""

    def __init__(self, *steps: Block | Executor, name: str = "parallel") -> None:
        super().__init__(name, as_blocks(tr("The steps of {name!r}", name=name), steps))

    def wire(self, context: BuildContext, next_node: str) -> int:
        context = context.inside_box(self)
        end = f"{self.name} (join)"

        def fan_out(state: WorkflowState) -> Values:
            current = context.lane.read(state)
            # In a loop, hide the other branches' old outputs, which are about to change.
            lanes = {
                each.name: current.without_outputs(self._names_in_other_branches(each))
                for each in self.children
            }
            return {"_lanes": lanes}

        def join(state: WorkflowState) -> Values:
            earlier = list(context.lane.read(state).without_outputs(self.names).earlier)
            texts = []
            for branch in self.children:
                content, seen = Lane(branch.name).read(state)
                earlier += [name for name in seen if name in branch.names]
                texts.append(as_text(content))
            joined = "\n\n".join(text for text in texts if text)
            return context.lane.finish(self.name, LaneContent(joined, tuple(earlier)))

        context.add_node(self.name, fan_out)
        context.join_sources[end] = []
        longest = 0
        for branch in self.children:
            context.add_edge(self.name, branch.name)
            longest = max(longest, branch.wire(replace(context, lane=Lane(branch.name)), end))
        context.add_node(end, join)
        context.builder.add_edge(context.join_sources[end], end)
        context.add_edge(end, next_node)
        return longest + 2

    def _names_in_other_branches(self, branch: Block) -> list[str]:
        return [name for other in self.children if other is not branch for name in other.names]
