"""Which of a graph's edges some runs have taken."""

from kit.record.run import Run
from kit.record.wiring import Edge, Wiring
from kit.text.translation import tr_plural


class Coverage:
    """Counts the declared edges that the runs added so far have taken."""

    def __init__(self, wiring: Wiring) -> None:
        self._declared = wiring.edges
        self._taken: set[Edge] = set()

    def add(self, run: Run) -> None:
        for step in run.history:
            self._taken.update(run.wiring.as_declared(edge) for edge in step.edges)

    @property
    def found(self) -> list[Edge]:
        return [edge for edge in self._declared if edge in self._taken]

    @property
    def left(self) -> list[Edge]:
        return [edge for edge in self._declared if edge not in self._taken]

    def __str__(self) -> str:
        return tr_plural(
            "{found} of {count} edge",
            "{found} of {count} edges",
            len(self._declared),
            found=len(self.found),
        )
