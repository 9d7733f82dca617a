"""`Workflow`: a list of blocks, compiled to a plain graph."""

from collections import Counter
from dataclasses import replace
from typing import Any

from kit.engine.graph import CompiledGraph, Config
from kit.engine.loop import Execution
from kit.patterns.block import BuildContext
from kit.patterns.step import Steps, as_blocks
from kit.record.run import Run
from kit.record.stored import Values
from kit.text.names import END, START, join_names
from kit.text.translation import tr


class Workflow(CompiledGraph):
    """A graph whose `steps` follow one another. Its result is `run.state["content"]`."""

    def __init__(self, *, name: str = "workflow", steps: Steps) -> None:
        blocks = as_blocks(tr("The steps of {name!r}", name=name), steps)
        uses = Counter(each for block in blocks for each in block.names)
        if repeated := [each for each, count in uses.items() if count > 1]:
            raise ValueError(
                tr(
                    "More than one step or block of {name!r} is named {repeated}. Outputs are "
                    "kept by name, so give each its own: Step(name=..., executor=...).",
                    name=name,
                    repeated=join_names(repeated),
                )
            )
        context = BuildContext()
        context.add_edge(START, blocks[0].name)
        self.name = name
        self.max_steps = context.chain(blocks, END)
        program = context.builder.compile().program
        boxed = {
            each: replace(node, boxes=context.boxes_of.get(each, ()))
            for each, node in program.wiring.nodes.items()
        }
        wiring = replace(program.wiring, nodes=boxed)
        super().__init__(replace(program, wiring=wiring, steps_needed=self.max_steps))

    def run(self, input: Any, *, max_steps: int | None = None) -> Run:
        """Run on a text or any other value. The default limit is enough for the longest path."""
        limit = self.max_steps if max_steps is None else max_steps
        return super().run(_as_state(input), max_steps=limit)

    def _start(self, input: Any, config: Config) -> Execution:
        """Give `invoke`, `ainvoke` and `stream` the same inputs and the same limit."""
        config = {"recursion_limit": self.max_steps + 1, **(config or {})}
        return super()._start(_as_state(input), config)

    def __repr__(self) -> str:
        return f"<Workflow {self.name!r}>"


def _as_state(given: Any) -> Values:
    """A dict with the key "input" is the state already. Any other value is the input."""
    if given is None:
        raise ValueError(tr('A workflow needs an input. Pass a text: workflow.run("...").'))
    return given if isinstance(given, dict) and "input" in given else {"input": given}
