"""Which of a graph's edges some runs have taken."""

from kit.engine.record import Run
from kit.engine.wiring import Edge, Wiring


def edges_taken(run: Run) -> set[Edge]:
    """The edges that a run took. A Send counts as the declared edge to its worker, if any."""
    choices = {
        (edge.source, edge.target): edge
        for edge in run.wiring.edges
        if edge.kind in ("conditional", "command")
    }
    return {
        choices.get((edge.source, edge.target), edge) if edge.kind == "send" else edge
        for step in run.history
        for edge in step.edges
    }


class Coverage:
    """A tally of the declared edges, over the runs added so far."""

    def __init__(self, wiring: Wiring) -> None:
        self._declared = wiring.edges
        self._taken: set[Edge] = set()

    def add(self, run: Run) -> None:
        self._taken |= edges_taken(run)

    @property
    def found(self) -> list[Edge]:
        return [edge for edge in self._declared if edge in self._taken]

    @property
    def left(self) -> list[Edge]:
        return [edge for edge in self._declared if edge not in self._taken]

    def __str__(self) -> str:
        return f"{len(self.found)} of {len(self._declared)} edges"
