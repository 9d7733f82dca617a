"""What all the tasks of one run share."""

from collections import defaultdict
from collections.abc import Hashable
from time import perf_counter, time
from typing import NamedTuple

from kit.concurrency.threads import EventLoop
from kit.engine.program import Program
from kit.engine.support.state_classes import appending_keys
from kit.record.message_copies import MessageCopies
from kit.record.recorder import StateRecorder
from kit.record.steps import Decision, Interrupt
from kit.record.stored import Values
from kit.rules.running import running_address


class Limit(NamedTuple):
    """How many steps a run may take."""

    steps: int
    # LangGraph counts a `recursion_limit` in its own way: a path of K steps needs K + 1.
    is_recursion_limit: bool = False

    @property
    def steps_after_a_stop(self) -> int:
        """The steps of a resume or a fork. LangGraph allows two more there."""
        return self.steps + 2 if self.is_recursion_limit else self.steps


class RunContext:
    """The program, the current state and the recorder of one run.

    The run of a subgraph has a `parent`, and uses the parent's start time and event loop.
    """

    def __init__(self, program: Program, limit: Limit, parent: "RunContext | None" = None) -> None:
        self.program = program
        self.limit = limit
        self.values = program.state_class.empty()  # The state after the last applied step.
        # A fork's changes. They apply after the next step's writes.
        self.edits: Values | None = None
        self.recorder = StateRecorder(program.state_class.reducers)
        self.appending_keys = appending_keys(program.state_class.reducers)
        # In a loop, a router or a node's `goto` gives the same answer many times. To save time and
        # memory, the Decision for each of its answers is made once.
        self.known_decisions: dict[Hashable, dict[str, tuple[Decision]]] = defaultdict(dict)
        self.around = running_address()  # The nodes that this run is inside.
        self.is_subgraph = parent is not None
        self.started_at: float = parent.started_at if parent else perf_counter()
        self.clock_time: float | None = time()  # `started_at` only serves to measure durations.
        self.messages: MessageCopies = parent.messages if parent else MessageCopies()
        # After a resume, this gets the question that took the new answer.
        self.answered: list[Interrupt] = parent.answered if parent else []
        self.event_loop: EventLoop = parent.event_loop if parent else EventLoop()
