"""`Parallel`: a fan-out and a barrier."""

from dataclasses import replace

from kit.engine.schema import Values
from kit.patterns.block import Block, Site
from kit.patterns.content import as_text
from kit.patterns.lanes import Baton, Lane, WorkflowState
from kit.patterns.step import Executor, as_blocks


class Parallel(Block):
    """Run the steps together, then join their contents in the order in which they are declared."""

    def __init__(self, *steps: Block | Executor, name: str = "parallel") -> None:
        super().__init__(name, as_blocks(f"The steps of {name!r}", steps))

    def wire(self, site: Site, then: str) -> int:
        site = site.within(self)
        end = f"{self.name} (join)"

        def fan_out(state: WorkflowState) -> Values:
            baton = site.lane.baton(state)
            # In a loop the baton may name other branches' outputs, which are about to change.
            lanes = {each.name: baton.forgetting(self._beside(each)) for each in self.inside}
            return {"_lanes": lanes}

        def join(state: WorkflowState) -> Values:
            earlier = list(site.lane.baton(state).forgetting(self.names).earlier)
            texts = []
            for branch in self.inside:
                content, seen = Lane(branch.name).baton(state)
                earlier += [name for name in seen if name in branch.names]
                texts.append(as_text(content))
            joined = "\n\n".join(text for text in texts if text)
            return site.lane.finish(self.name, Baton(joined, tuple(earlier)))

        site.add(self.name, fan_out)
        site.joins[end] = []
        longest = 0
        for branch in self.inside:
            site.link(self.name, branch.name)
            longest = max(longest, branch.wire(replace(site, lane=Lane(branch.name)), end))
        site.add(end, join)
        site.builder.add_edge(site.joins[end], end)
        site.link(end, then)
        return longest + 2

    def _beside(self, branch: Block) -> list[str]:
        return [name for other in self.inside if other is not branch for name in other.names]
