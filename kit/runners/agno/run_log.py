"""Collect the visits of one run of a workflow, and make its `Run`."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from time import time
from typing import Any

from agno.exceptions import RunCancelledException

from kit.record.failure import Failure
from kit.record.notes import SkipCause, Skipped
from kit.record.run import Fact, Outcome, Run, new_run_id
from kit.record.snapshot import is_same, snapshot
from kit.record.steps import Step
from kit.record.stored import Values
from kit.record.wiring import Edge, Wiring
from kit.rules.call_log import CallLog
from kit.runners.agno.parts import Part, read_block
from kit.runners.agno.visit import Shared, Visit
from kit.runners.agno.wiring import INPUT, OUTPUT, SESSION_STATE, Exit, most_steps, nodes_of
from kit.text.names import END, START
from kit.text.translation import tr

_OBSERVED: frozenset[Fact] = frozenset(
    ["answers", "attempts", "calls", "limit", "questions", "reads", "steps", "times"]
)
# Agno puts these into every session state.
_OWN_KEYS = {"workflow_id", "workflow_name", "current_user_id", "current_session_id"}
_OWN_KEYS |= {"current_run_id"}


class RunLog:
    """One run of a workflow, from its input and through all its pauses."""

    def __init__(
        self, root: Part, wiring: Wiring, input: Any, shared: Shared, limit: int | None = None
    ) -> None:
        self.root, self.wiring, self.shared, self.limit = root, wiring, shared, limit
        self.visits: list[Visit] = []
        self.over_limit: list[str] = []  # The nodes that the step limit kept from starting.
        self.to_restart: Visit | None = None  # After a pause, the visit that may start again.
        self._session_state: Values = {}
        self._started_at = time()
        self.start(START, ()).writes[INPUT] = snapshot(input)

    @property
    def last(self) -> Visit:
        return self.visits[-1]

    def copy(self) -> "RunLog":
        """A pause can be answered more than once, and each answer gets a log of its own."""
        other = copy(self)
        other.visits = [visit.copy() for visit in self.visits]
        return other

    def start(self, name: str, after: Iterable[Visit]) -> Visit:
        """A node starts. Its step is the one after the latest of the visits that it follows."""
        again, self.to_restart = self.to_restart, None
        if again and again.node.name == name:
            again.start_again()
            return again
        after, now = tuple(after), self.shared.now()
        step = max((each.step for each in after), default=-1) + 1
        if self.limit is not None and step > self.limit:
            self.over_limit.append(name)
            raise RunCancelledException(tr("The run reached its step limit."))
        sources, calls = tuple(each.place for each in after), CallLog((name,), self.shared.messages)
        visit = Visit(self.wiring.nodes[name], step, sources, self.shared, now, now, calls)
        with self.shared.lock:
            visit.place = len(self.visits)
            self.visits.append(visit)
        return visit

    def skip(self, parts: Iterable[Part], visit: Visit, cause: SkipCause) -> None:
        """Note that these parts did not run, because of what happened in this visit."""
        nodes = tuple(name for part in parts for name in part.nodes)
        if nodes or cause == "cancelled":  # The note also says how the run ended.
            visit.note(Skipped(nodes, cause))

    def add_stranger(self, block: Any, router: Part) -> Part:
        """Add the nodes of a step that a Router picked, and does not have among its choices."""
        with self.shared.lock:
            part = read_block(block, router.boxes, {*self.wiring.nodes, END})
            inside = {*router.nodes}
            ways = (edge for name in inside for edge in self.wiring.nodes[name].ways_out)
            after = next(edge.target for edge in ways if edge.target not in inside)
            added = {node.name: node for node in nodes_of(part, Exit(after), self.root)}
            self.wiring = replace(self.wiring, nodes={**self.wiring.nodes, **added})
        return part

    def watch_session_state(self, visit: Visit, run_context: Any) -> None:
        """If the session state has changed, count that as a write of this visit."""
        state = getattr(run_context, "session_state", None) or {}
        state = {key: value for key, value in state.items() if key not in _OWN_KEYS}
        if not is_same(state, self._session_state):
            visit.writes[SESSION_STATE] = self._session_state = snapshot(state)

    def as_run(self, result: Any, error: Exception | None, **fields: Any) -> Run:
        """The record so far. `result` is what Agno returned, unless it raised `error`."""
        outcome = self._outcome(result, error)
        steps = self._steps(outcome)
        if outcome == "finished":
            output = {OUTPUT: snapshot(result.content)}
            steps[-1] = steps[-1]._replace(changes=steps[-1].changes | output)
        return Run(
            wiring=self.wiring,
            max_steps=self.limit or max(most_steps(self.root), len(steps)),
            history=tuple(steps),
            outcome=outcome,
            failure=self._failure(error) if error and outcome == "failed" else None,
            last_state={key: value for step in steps for key, value in step.changes.items()},
            observed=_OBSERVED,
            pending=() if outcome == "finished" else (*self.over_limit,) or (self.last.node.name,),
            id=new_run_id(),
            started_at=self._started_at,
            secrets=frozenset(self.shared.secrets),
            **fields,
        )

    def _outcome(self, result: Any, error: Exception | None) -> Outcome:
        if self.over_limit:
            return "step_limit"
        return "failed" if error else "paused" if result.is_paused else "finished"

    def _failure(self, error: Exception) -> Failure:
        last = self.last
        if not (last.failure and last.failure.exception is error):
            last.failure = Failure.of(error, last.node.name)
        return last.failure

    def _steps(self, outcome: Outcome) -> list[Step]:
        """The branches of a Parallel are put side by side, whichever of them really ran first."""
        order = {name: at for at, name in enumerate(self.wiring.nodes)}
        visits = sorted(self.visits, key=lambda visit: (visit.step, order[visit.node.name]))
        edges: dict[int, tuple[Edge, ...]] = defaultdict(tuple)
        by_step: dict[int, list[Visit]] = defaultdict(list)
        for visit in visits:
            by_step[visit.step].append(visit)
            for place in visit.sources:
                edges[place] += (self.visits[place].edge_to(visit.node.name),)
        if outcome == "finished":
            edges[self.last.place] += (self.last.edge_to(END),)
        halted = self.last.step if outcome in ("paused", "failed") else None
        return [
            Step(
                tasks=tuple(visit.as_task(edges[visit.place]) for visit in together),
                applied=number != halted or not number,
                changes={key: value for visit in together for key, value in visit.writes.items()},
            )
            for number, together in by_step.items()
        ]
