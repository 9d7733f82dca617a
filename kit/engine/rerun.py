"""Turns that are read back from a record, so that no node runs twice for a resume or a fork."""

from typing import TYPE_CHECKING

from kit.engine.agenda import Job
from kit.engine.commands import Send
from kit.engine.record import Task
from kit.engine.schema import Values
from kit.engine.snapshot import snapshot
from kit.engine.turn import Turn

if TYPE_CHECKING:
    from kit.engine.runtime import Execution


class RecordedTurn(Turn):
    """A task that keeps its result. Given `edits`, its routers are asked again."""

    def __init__(self, execution: "Execution", task: Task, edits: Values | None = None) -> None:
        job = Job(execution.wiring.nodes[task.node], task.send, answers=task.resumed_with)
        super().__init__(execution, job)
        self.recorded = task
        self.edits = edits
        self.update = task.update

    def take(self) -> None:
        if self.edits is None:
            self.task = self.recorded
            said = [answer for each in self.recorded.decisions for answer in each.answers]
            reached = {edge.target for edge in self.recorded.edges if edge.kind == "send"}
            self.sends = snapshot([s for s in said if isinstance(s, Send) and s.node in reached])
        else:
            super().take()
            self.task = self.task._replace(began=self.recorded.began, ended=self.recorded.ended)

    def work(self) -> None:
        for decision in self.recorded.decisions:
            if decision.router is None:
                self.decide(snapshot(decision.answers))
        self.notes = tuple(note for note in self.recorded.notes if note.router is None)
        self.inner = self.recorded.inner

    def seen_by_routers(self) -> Values:
        return super().seen_by_routers() | (self.edits or {})
