"""List the steps of a run and of its subgraphs as one sequence."""

from collections.abc import Iterator
from typing import NamedTuple

from kit.diagram.outline import Taken
from kit.record.address import Address
from kit.record.run import Run
from kit.record.steps import Step


class NestedStep(NamedTuple):
    """One step, with the run that it belongs to and the address of that run's subgraph."""

    within: Address
    label: str  # "3", or "3.1" for the first step of a subgraph that ran in step 3.
    run: Run
    number: int

    @property
    def step(self) -> Step:
        return self.run.history[self.number]


def flatten_steps(run: Run, within: Address = (), prefix: str = "") -> Iterator[NestedStep]:
    """Yield every step. A subgraph's steps come just before the step that contains them."""
    for at, step in enumerate(run.history):
        for task in step.tasks:
            if task.inner:
                yield from flatten_steps(task.inner, (*within, task.node), f"{prefix}{at}.")
        yield NestedStep(within, f"{prefix}{at}", run, at)


def edges_taken(run: Run) -> list[Taken]:
    """List each edge that the run took once, including those in subgraphs."""
    taken = ((nested.within, edge) for nested in flatten_steps(run) for edge in nested.step.edges)
    return list(dict.fromkeys(taken))
