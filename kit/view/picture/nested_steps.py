"""A run as one row of steps, in which those of a subgraph come just before the step they are in."""

from collections.abc import Iterator
from typing import NamedTuple

from kit.engine.outline import Taken
from kit.engine.record import Run, Step
from kit.record.address import Address


class Moment(NamedTuple):
    """Step number `at` of `run`, which is the run of the subgraph `within`."""

    within: Address
    label: str  # "3", or "3.1" for the first step of a subgraph that ran in step 3.
    run: Run
    at: int

    @property
    def step(self) -> Step:
        return self.run.history[self.at]


def moments_of(run: Run, within: Address = (), prefix: str = "") -> Iterator[Moment]:
    for at, step in enumerate(run.history):
        for task in step.tasks:
            if task.inner:
                yield from moments_of(task.inner, (*within, task.node), f"{prefix}{at}.")
        yield Moment(within, f"{prefix}{at}", run, at)


def edges_of(run: Run) -> list[Taken]:
    """Each edge that the run took, once, in subgraphs too."""
    taken = ((moment.within, edge) for moment in moments_of(run) for edge in moment.step.edges)
    return list(dict.fromkeys(taken))
