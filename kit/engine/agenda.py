"""Who runs next: the rules for edges, barriers, deferred nodes and `Send`."""

from collections.abc import Iterable
from typing import NamedTuple

from kit.engine.commands import Send
from kit.engine.record import Step
from kit.engine.wiring import Barrier, Node, Wiring
from kit.text.names import END


class Job(NamedTuple):
    """A node that is due."""

    node: Node
    send: Send | None = None


class Agenda:
    """What is still waiting, from one step to the next."""

    def __init__(self, wiring: Wiring) -> None:
        self.jobs = {name: Job(node) for name, node in wiring.nodes.items()}
        self.deferred = {name for name, node in wiring.nodes.items() if node.defer}
        self.called: set[str] = set()
        self.arrived: dict[Barrier, set[str]] = {
            barrier: set() for barrier in wiring.barriers if barrier.target != END
        }

    def after(self, step: Step, sends: Iterable[Send] = ()) -> list[Job]:
        """The jobs of the next step: nodes in the order of their names, then the sends."""
        for task in step.tasks:
            for edge in task.edges:
                if edge.target != END and edge.kind not in ("barrier", "send"):
                    self.called.add(edge.target)

        opened = []
        for barrier, arrived in self.arrived.items():
            arrived.update(barrier.sources.intersection(step.nodes))
            if arrived == barrier.sources:
                self.called.add(barrier.target)
                opened.append(barrier)

        jobs = []
        for name in sorted((self.called - self.deferred) or self.called):
            self.called.remove(name)
            jobs.append(self.jobs[name])
        for send in sends:
            jobs.append(Job(self.jobs[send.node].node, send))

        for barrier in opened:
            if barrier.target not in self.called:  # A deferred target keeps its barrier open.
                self.arrived[barrier].clear()
        return jobs
