"""Make the Run of a saved turn."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from kit.record.calls import Call, Ending, GraphCall
from kit.record.notes import Handoff, WritesNotStored
from kit.record.run import Fact, Outcome, Run
from kit.record.steps import Interrupt, Pause, Step, Task
from kit.record.stored import StoredValues, peek
from kit.record.wiring import Wiring
from kit.runners.langgraph.functions import is_graph
from kit.runners.langgraph.threads import edits, endings
from kit.runners.langgraph.threads.calls import calls_in
from kit.runners.langgraph.threads.checkpoint import Checkpoint, Writes, is_key
from kit.runners.langgraph.threads.pauses import earlier_attempts, pauses_before
from kit.runners.langgraph.threads.saved import SavedStep, SavedTask, SavedTurn
from kit.runners.langgraph.threads.sharing import SharedValues
from kit.runners.langgraph.threads.shown_wiring import wiring_shown_by
from kit.runners.langgraph.threads.states import States
from kit.runners.langgraph.threads.ways import Ways, targets_in, ways_to
from kit.runners.langgraph.writes import is_error_edge
from kit.text.names import END, START

_ALL_THAT_IS_STORED = frozenset[Fact](["before", "steps"])
_ENDINGS: dict[Outcome, Ending] = {"finished": "returned", "failed": "raised", "paused": "paused"}


class RunMaker:
    """Makes the runs of one graph in one thread. `app` is that graph, or None."""

    def __init__(self, wiring: Wiring, app: Any, shared: SharedValues) -> None:
        self._wiring, self._app, self._shared = wiring, app, shared
        self._states = States(app.builder.channels if app else {}, shared)
        self._subgraphs: dict[str, RunMaker] = {}

    def run_of(self, turn: SavedTurn, **fields: Any) -> Run:
        """`fields` are more fields of the Run."""
        first, last = turn.steps[0].start, turn.last
        state = before = self._states.at(first) if first else {}
        history: list[Step] = []
        pauses: list[Pause] = []
        for saved, following in zip(turn.steps, [*turn.steps[1:], None], strict=True):
            step, state = self._step(saved, state)
            step = step if history else step._replace(changes=state)
            step, state = self._edited(step, state, saved, (following and following.start) or last)
            history.append(step)
            if following and saved.end and not last.namespace:
                pauses += pauses_before(following, len(history), saved.end)

        due = [name for name in last.due_nodes() if name in self._wiring.nodes]
        if step.applied:
            outcome, failure = self._outcome_after(step, due, last), None
        else:
            outcome, failure = endings.outcome_within(step)
        keys = state if self._wiring.is_partial else self._wiring.schema.hints
        return Run(
            wiring=self._wiring,
            max_steps=max(len(history) - 1, 1),
            history=tuple(history),
            outcome=outcome,
            failure=failure,
            last_state={key: state[key] for key in keys if key in state},
            observed=_ALL_THAT_IS_STORED if turn.has_every_step else frozenset(),
            pending=(*due, *last.deferred()),
            waiting={at: nodes for at, nodes in last.arrivals().items() if at.target not in due},
            pauses=tuple(pauses),
            id=last.id,
            started_at=datetime.fromisoformat((first or last).time).timestamp(),
            before=before,
            **fields,
        )

    def _outcome_after(self, step: Step, due: list[str], last: Checkpoint) -> Outcome:
        if not due:
            return "finished"
        was_edited = last.source in ("update", "fork") or last.commands
        is_pause = was_edited or (self._app and endings.pauses_between(self._app, step.nodes, due))
        return "paused" if is_pause else "step_limit"

    def _step(self, saved: SavedStep, state: StoredValues) -> tuple[Step, StoredValues]:
        """The step, and the state after it."""
        after = self._states.at(saved.end) if saved.end else state
        changes, worked_out = {}, {}
        if saved.start and saved.end:
            changes = edits.changed(state, after, saved.start, saved.end)
            if not saved.has_writes and len(saved.tasks) == 1:
                worked_out = edits.as_writes(changes, state)
        elif saved.end and saved.end.source == "update":  # An edit gave a thread its first state.
            worked_out = saved.end.values
        tasks = [
            self._task(
                task, saved, state, _update_in(task.output) if saved.has_writes else worked_out
            )
            for task in saved.tasks
            if task.node in self._wiring.nodes
        ]
        return Step(tuple(tasks), saved.end is not None, changes), after

    def _edited(
        self, step: Step, state: StoredValues, saved: SavedStep, edited: Checkpoint
    ) -> tuple[Step, StoredValues]:
        """The step with what the caller changed after it, and the state with those changes."""
        before = saved.end or saved.start
        if before is None or (edited is before and not (step.applied and edited.commands)):
            return step, state
        if step.applied and len(step.tasks) == 1:
            task = edits.routed_again(step.tasks[0], before, edited, self._wiring)
            step = step._replace(tasks=(task,))
        after = self._states.after_commands(edited)
        if changes := edits.changed(state, after, before, edited):
            step = step.edited({key: peek(value) for key, value in changes.items()})
        return step, after

    def _task(
        self, saved: SavedTask, step: SavedStep, state: StoredValues, writes: StoredValues
    ) -> Task:
        node = self._wiring.nodes[saved.node]
        ways, pause, failure = Ways(), None, None
        has_finished = False
        if self._has_failed(saved, step):
            ways, failure = Ways(tuple(filter(is_error_edge, node.edges))), saved.failure
            # The node had returned, so a router raised. A thread does not say which of several.
            if failure and saved.output and not saved.handler and len(node.routers) == 1:
                failure = replace(failure, router=node.routers[0].name)
        elif has_finished := bool(step.end or saved.output):
            if step.shows_edges:
                ways = ways_to(targets_in(step.output_of(saved)), node, self._wiring)
        elif saved.is_asking:
            pause = saved.question

        inner, calls = None, tuple[Call, ...]()
        if node.subgraph and saved.graphs:
            inner = self._subgraph(saved.node, node.subgraph).run_of(saved.graphs[-1])
            if has_finished and inner.outcome != "finished":
                inner = endings.left_for_parent(inner, Handoff(ways.goto, writes))
            elif inner.outcome == "paused" and not (pause or failure):
                pause = Interrupt(None)
        elif saved.node != START:
            calls = self._calls(saved, writes, state)
        task = Task(
            node=node.name,
            began=0.0,
            ended=0.0,
            writes=writes,
            edges=ways.edges,
            decisions=ways.decisions,
            notes=ways.notes if step.has_writes else (*ways.notes, WritesNotStored()),
            send=saved.send,
            inner=inner,
            resumed_with=tuple(saved.answers),
            pause=pause,
            failure=failure,
            calls=calls,
        )
        if saved.failure or saved.question or step.given_up:
            task = task._replace(earlier=earlier_attempts(saved, task, step.given_up))
        return task

    def _has_failed(self, saved: SavedTask, step: SavedStep) -> bool:
        """Did the stored error end the task's last attempt, and not an earlier one?"""
        if saved.handler or not saved.failure or step.end:
            return bool(saved.handler)
        if not saved.output:
            return saved.has_failed
        # Either a retry succeeded, or a router raised: the node's update is then stored too.
        if self._wiring.is_partial:
            return all(each.output for each in step.tasks)
        ways = ways_to(targets_in(saved.output), self._wiring.nodes[saved.node], self._wiring)
        routed = [each.edges for each in ways.decisions if each.router]
        return any(all(edge.target == END for edge in edges) for edges in routed)

    def _subgraph(self, name: str, wiring: Wiring) -> "RunMaker":
        if name not in self._subgraphs:
            spec = self._app.builder.nodes.get(name) if self._app else None
            app = spec.runnable if spec and is_graph(spec.runnable) else None
            self._subgraphs[name] = RunMaker(wiring, app, self._shared)
        return self._subgraphs[name]

    def _calls(
        self, saved: SavedTask, writes: StoredValues, state: StoredValues
    ) -> tuple[Call, ...]:
        """The graphs that a task called, and the calls that its messages show."""
        runs = [RunMaker(wiring_shown_by([t]), None, self._shared).run_of(t) for t in saved.graphs]
        graphs = [
            GraphCall(
                name="graph",
                node=saved.node,
                ending=_ENDINGS.get(run.outcome, "cancelled"),
                failure=run.failure,
                nodes=tuple(run.wiring.names),
                inner=run,
            )
            for run in runs
        ]
        inside = [call for run in runs for call in run.calls]
        return (*graphs, *calls_in(writes, state, saved.node, inside))


def _update_in(writes: Writes) -> StoredValues:
    """The writes to the keys of the state. Several lists for one key become one list."""
    update: StoredValues = {}
    for key, value in writes:
        if is_key(key):
            are_lists = key in update and type(peek(value)) is type(peek(update[key])) is list
            update[key] = peek(update[key]) + peek(value) if are_lists else value
    return update
