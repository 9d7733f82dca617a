"""Which nodes run next: the rules for edges, barriers and deferred nodes."""

from kit.record.steps import Step
from kit.record.wiring import Barrier, Wiring
from kit.text.names import END

DEFAULT_LIMIT = 25  # The steps that a run may take, unless its caller says otherwise.


class Scheduler:
    """Remembers, from one step to the next, which nodes and barriers are still waiting."""

    def __init__(self, wiring: Wiring) -> None:
        self.deferred = {name for name, node in wiring.nodes.items() if node.defer}
        self.triggered: set[str] = set()  # An edge has led to these, and they have not run yet.
        # For each barrier, those of its sources that have run.
        self.arrived: dict[Barrier, set[str]] = {
            barrier: set() for barrier in wiring.barriers if barrier.target != END
        }

    def due_after(self, step: Step) -> list[str]:
        """The nodes of the next step, sorted by name. The loop adds the workers of any Sends."""
        for task in step.tasks:
            for edge in task.edges:
                if edge.target != END and edge.kind not in ("barrier", "send"):
                    self.triggered.add(edge.target)

        opened = []
        for barrier, arrived in self.arrived.items():
            arrived.update(barrier.sources.intersection(step.nodes))
            if arrived == barrier.sources:
                self.triggered.add(barrier.target)
                opened.append(barrier)

        # A deferred node runs only when no other node is triggered.
        due = (self.triggered - self.deferred) or self.triggered
        self.triggered = self.triggered - due

        for barrier in opened:
            if barrier.target in due:  # The barrier stays open while a deferred target waits.
                self.arrived[barrier].clear()
        return sorted(due)

    def waiting(self) -> dict[Barrier, frozenset[str]]:
        """The barriers at which some nodes have arrived, with those nodes."""
        return {barrier: frozenset(nodes) for barrier, nodes in self.arrived.items() if nodes}
