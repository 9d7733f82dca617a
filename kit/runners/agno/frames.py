"""A frame is a step or a block that is running. It knows which visit the next one follows."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from kit.rules.running import task_of_another_engine
from kit.runners.agno.parts import Part
from kit.runners.agno.run_log import RunLog
from kit.runners.agno.visit import Visit


@dataclass(eq=False)
class Frame:
    part: Part
    log: RunLog
    first: Visit
    last: Visit
    is_in_parallel: bool = False
    started: list[Part] = field(default_factory=list)  # The parts directly inside it that ran.
    branch_ends: list[Visit] = field(default_factory=list)  # In a Parallel.
    picked: list[Part] = field(default_factory=list)  # In a Router.

    def enter(self, part: Part) -> "Frame":
        visit = self.log.start(part.name, [self.last])
        self.started.append(part)
        is_in_parallel = self.is_in_parallel or self.part.kind == "Parallel"
        return Frame(part, self.log, visit, visit, is_in_parallel)

    def leave(self, inner: "Frame") -> None:
        if self.part.kind == "Parallel":
            self.branch_ends.append(inner.last)
        else:
            self.last = inner.last

    def skip_rest(self, due: list[Part]) -> None:
        """Note those of the parts that were due and that did not start, if there is a cause."""
        if (cause := self.last.left_by) in ("stop", "failure"):
            self.log.skip((part for part in due if part not in self.started), self.last, cause)


current_frame: ContextVar[Frame] = ContextVar("current_frame")


@contextmanager
def running(frame: Frame, visit: Visit) -> Iterator[None]:
    """Inside this block, new steps belong to the frame, and calls and notes to the visit."""
    outer_frame, outer_task = current_frame.set(frame), task_of_another_engine.set(visit)
    try:
        yield
    finally:
        visit.ended = visit.ended if frame.started else visit.shared.now()
        task_of_another_engine.reset(outer_task)
        current_frame.reset(outer_frame)
