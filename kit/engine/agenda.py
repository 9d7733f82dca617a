"""Who runs next: the rules for edges, barriers, deferred nodes and `Send`."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from kit.engine.commands import END, Send
from kit.engine.record import Step, Task
from kit.engine.wiring import Barrier, Node, Wiring


class Job(NamedTuple):
    """A node that is due."""

    node: Node
    send: Send | None = None
    earlier: Task | None = None  # Its attempt before a pause.
    answers: tuple[Any, ...] = ()  # What its calls of `interrupt` return, in order.


class Agenda:
    """What is still waiting, from one step to the next."""

    def __init__(self, wiring: Wiring) -> None:
        self.nodes = wiring.nodes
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

        for barrier, arrived in self.arrived.items():
            arrived.update(barrier.sources.intersection(step.nodes))
            if arrived == barrier.sources:
                self.called.add(barrier.target)

        due = [name for name in self.called if not self.nodes[name].defer] or list(self.called)
        self.called.difference_update(due)
        for barrier, arrived in self.arrived.items():
            if arrived == barrier.sources and barrier.target in due:
                arrived.clear()

        jobs = [Job(self.nodes[name]) for name in sorted(due)]
        for send in sends:
            jobs.append(Job(self.nodes[send.node], send))
        return jobs
