"""Turn the checkpoints of a saved thread into one Run for each turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

from langgraph.checkpoint.base import CheckpointTuple

from kit.record.failure import Failure
from kit.record.run import Fact, Outcome, Run
from kit.record.steps import Send, Step, Task
from kit.record.stored import Values
from kit.record.wiring import Wiring
from kit.runners.langgraph.checkpoints import Checkpoint, SavedTask, checkpoints_up_to
from kit.runners.langgraph.ending import left_waiting
from kit.runners.langgraph.internals import ERROR, GO_TO, SENT
from kit.runners.langgraph.saved_task import task_from
from kit.runners.langgraph.writes import decisions_in, edges_of, is_error_edge, sends_in
from kit.text.names import START

_WRITES_NOT_APPLIED = Failure(
    "Not stored", "The thread has the writes of this step, but not the error that followed them"
)


@dataclass
class SavedTurn:
    """The steps from one input to the next. No other code holds the values, so none is copied."""

    history: list[Step] = field(default_factory=list)
    configs: list[dict[str, Any]] = field(default_factory=list)  # Each applied step's checkpoint.
    values: Values = field(default_factory=dict)
    sends: list[Send] = field(default_factory=list)  # The Sends of the last step.
    due: list[str] = field(default_factory=list)  # What was to run next, and never started.
    has_every_step: bool = True


class ThreadReader:
    """Reads the checkpoints of one graph or subgraph, which are stored under one namespace."""

    def __init__(
        self, app: Any, wiring: Wiring, saved: dict[str, list[CheckpointTuple]], namespace: str = ""
    ) -> None:
        self.app, self.wiring, self.saved, self.namespace = app, wiring, saved, namespace

    def turns(self, last_id: str | None = None) -> Iterator[tuple[Run, list[dict[str, Any]]]]:
        """Each turn, with the config of the checkpoint after each of its steps."""
        checkpoints = checkpoints_up_to(self.app, self.saved[self.namespace], last_id)
        turn, previous = SavedTurn(), None
        for current, following in zip_longest(checkpoints, checkpoints[1:]):
            is_consecutive = previous is not None and current.number == previous.number + 1
            if current.source == "input" or not is_consecutive:
                if turn.history:
                    yield self._run_of(turn), turn.configs
                turn = SavedTurn() if current.source == "input" else _turn_without_steps(current)
            elif current.source == "update" and previous and turn.history:
                self._apply_edit(turn, previous, current)

            if following and following.number == current.number + 1 and following.source != "input":
                if following.source == "loop":
                    self._add_step(turn, current, following)
            else:
                self._add_step(turn, current, None)
            previous = current
        if turn.history:
            yield self._run_of(turn), turn.configs

    def _add_step(self, turn: SavedTurn, before: Checkpoint, after: Checkpoint | None) -> None:
        """Add the step that starts at a checkpoint. With no `after`, the turn stopped in it."""
        saved = [each._replace(was_applied=after is not None) for each in before.tasks]
        if after and any(each.writes for each in saved):
            # A checkpoint may be saved late, and then shows a barrier as open one step too early.
            saved = [each for each in saved if each.writes]
        tasks = [self._task(each, turn.sends) for each in saved]
        if after is None:
            has_begun = any(each.writes for each in saved) or any(task.inner for task in tasks)
            if has_begun or not turn.history:
                changes = {} if turn.history else before.values
                turn.values = turn.values or before.values
                turn.history.append(Step(tuple(tasks), False, changes))
            else:
                turn.due = [task.node for task in tasks]
            return

        handlers = self._error_handlers(tasks, before)
        tasks += [self._task(each, []) for each in handlers]
        changed = _written_between(before, after) if turn.history else after.values
        turn.history.append(Step(tuple(tasks), True, changed))
        turn.configs.append(after.config)
        turn.values = after.values
        sends = (send for each in saved + handlers for send in sends_in(each.writes))
        turn.sends = list(sends)

    def _task(self, saved: SavedTask, sends: list[Send]) -> Task:
        send = None
        if saved.path[0] == SENT:
            send = sends[saved.path[1]] if saved.path[1] < len(sends) else Send(saved.node, None)
        inner, subgraph = None, self.wiring.nodes[saved.node].subgraph
        namespace = "|".join(filter(None, [self.namespace, f"{saved.node}:{saved.id}"]))
        if subgraph and namespace in self.saved:
            app = self.app.builder.nodes[saved.node].runnable
            reader = ThreadReader(app, subgraph, self.saved, namespace)
            *_, (inner, _) = reader.turns()
            if (
                saved.was_applied
                and inner.outcome != "finished"
                and not dict(saved.writes).get(ERROR)
            ):
                inner = _left_for_parent(inner)
        return task_from(saved, self.wiring, self.app.builder.channels, send, inner)

    def _error_handlers(self, tasks: list[Task], before: Checkpoint) -> list[SavedTask]:
        """The task of an error handler, if it is clear which writes are its own."""
        names = [edge.target for task in tasks for edge in task.edges if is_error_edge(edge)]
        if len(names) == len(before.other_writes) == 1:
            return [SavedTask("", names[0], ("",), before.other_writes[0], was_applied=True)]
        return []

    def _apply_edit(self, turn: SavedTurn, before: Checkpoint, after: Checkpoint) -> None:
        """`update_state` changed the state after the last step, and asked its routers again."""
        edits, step = _written_between(before, after), turn.history[-1]
        tasks = step.tasks
        if len(tasks) == 1 and tasks[0].decisions:
            node = self.wiring.nodes[tasks[0].node]
            due = {task.node for task in after.tasks}
            if due <= {edge.target for edge in node.ways_out}:
                decisions, _ = decisions_in(
                    [(GO_TO + name, None) for name in due], node, self.wiring
                )
                tasks = (tasks[0]._replace(decisions=decisions, edges=edges_of(node, decisions)),)
        turn.history[-1] = step._replace(tasks=tasks).edited(edits)
        turn.configs[-1:] = [after.config]
        turn.values = after.values

    def _run_of(self, turn: SavedTurn) -> Run:
        outcome, failure = self._outcome_of(turn)
        left = left_waiting(self.wiring, turn.history)
        if turn.history[-1].applied and not (turn.due and {*turn.due} <= {*left["pending"]}):
            left["pending"] = tuple(turn.due)
        state = {key: turn.values[key] for key in self.wiring.schema.hints if key in turn.values}
        observed: frozenset[Fact] = frozenset(["steps"] if turn.has_every_step else [])
        steps = max(len(turn.history) - 1, 1)
        return Run(
            self.wiring, steps, tuple(turn.history), outcome, failure, state, observed, **left
        )

    def _outcome_of(self, turn: SavedTurn) -> tuple[Outcome, Failure | None]:
        last = turn.history[-1]
        if last.applied:
            if not turn.due:
                return "finished", None
            before, after = self.app.interrupt_before_nodes, self.app.interrupt_after_nodes
            is_pause = "*" in (before, after) or {*before} & {*turn.due} or {*after} & {*last.nodes}
            return "paused" if is_pause else "step_limit", None

        failures = [(task.inner and task.inner.failure) or task.failure for task in last.tasks]
        failures.sort(key=lambda each: each is None or each.kind == "CancelledError")
        if failures and failures[0]:
            is_limit = failures[0].kind == "GraphRecursionError"
            return ("step_limit", None) if is_limit else ("failed", failures[0])
        if any(task.pause for task in last.tasks):
            return "paused", None
        if any(task.inner and task.inner.outcome == "step_limit" for task in last.tasks):
            return "step_limit", None
        return "failed", _WRITES_NOT_APPLIED


def _written_between(before: Checkpoint, after: Checkpoint) -> Values:
    return {
        key: value
        for key, value in after.values.items()
        if after.versions.get(key) != before.versions.get(key)
    }


def _turn_without_steps(checkpoint: Checkpoint) -> SavedTurn:
    """A turn of which only this state was saved, as with `durability="exit"`."""
    step = Step((Task(START, 0.0, 0.0, {}, ()),), True, checkpoint.values)
    return SavedTurn([step], [checkpoint.config], checkpoint.values, has_every_step=False)


def _left_for_parent(inner: Run) -> Run:
    """A subgraph that stopped early while its parent went on has left by `Command.PARENT`."""
    history = inner.history
    if history[-1].applied:
        tasks = tuple(Task(name, 0.0, 0.0, {}, ()) for name in inner.pending)
        history = (*history, Step(tasks, True, {})) if tasks else history
    else:
        tasks = tuple(task._replace(pause=None, edges=()) for task in history[-1].tasks)
        history = (*history[:-1], history[-1]._replace(tasks=tasks, applied=True))
    return replace(inner, history=history, outcome="finished", failure=None, pending=(), waiting={})
