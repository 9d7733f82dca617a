"""Cut the checkpoints of a thread into turns, and each turn into steps. This needs no graph."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from kit.runners.langgraph.threads.checkpoint import Checkpoint
from kit.runners.langgraph.threads.loading import SavedThread
from kit.runners.langgraph.threads.saved import SavedStep, SavedTask, SavedTurn
from kit.runners.langgraph.threads.tasks import tasks_after
from kit.text.names import START

_EDITS = ("update", "fork")


class TurnReader:
    """Reads the turns of one thread, with those of its subgraphs inside them."""

    def __init__(self, thread: SavedThread) -> None:
        self._thread = thread
        # For a checkpoint's id: the checkpoints of the graphs that ran in the step after it.
        self._inner: dict[str, dict[str, list[Checkpoint]]] = defaultdict(dict)
        for namespace, checkpoints in thread.namespaces.items():
            for each in checkpoints if namespace else ():
                if around := each.outer.keys() - {namespace}:
                    outer = each.outer[max(around, key=_depth)]
                    self._inner[outer].setdefault(namespace, []).append(each)

    def turns(self, last: Checkpoint) -> list[SavedTurn]:
        """The turns that led to a checkpoint, in order. Other branches are left out."""
        parts = [_turn_up_to(last)]
        while earlier := _before(parts[-1][0]):
            parts.append(_turn_up_to(earlier))
        # A state that was only set, for the input after it, is no turn.
        return [
            turn
            for part in reversed(parts)
            if (turn := self._turn(part, is_last=part is parts[0])).steps[1:]
            or part is parts[0]
            or part[0].source not in _EDITS
        ]

    def _turn(self, checkpoints: list[Checkpoint], *, is_last: bool) -> SavedTurn:
        first = checkpoints[0]
        turn = SavedTurn([], first, has_every_step=first.source != "loop")
        stops: list[SavedStep] = []  # The steps that were begun since the last completed one.
        for before, after in pairwise(checkpoints):
            if after.source in _EDITS:
                stops += filter(None, [self._stopped_step(before)])
                continue
            if after.number == before.number + 1:
                step = self._completed_step(before, after)
                step.given_up = [task for stop in stops for task in stop.tasks]
                turn.steps.append(step)
            else:  # With `durability="exit"`, only the state after several steps is saved.
                turn.steps = turn.steps or [_step_without_input(after)]
                turn.steps[-1].end, turn.has_every_step = after, False
            turn.last, stops = after, []
        self._end(turn, checkpoints[-1], stops, is_last=is_last)
        if not turn.steps and START in turn.last.signals:
            turn.steps.append(SavedStep(tasks_after(turn.last), turn.last, None))
        elif not turn.steps or all(task.node != START for task in turn.steps[0].tasks):
            start = turn.steps[0].start if turn.steps else None
            turn.steps.insert(0, _step_without_input(start or turn.last))
        return turn

    def _end(
        self, turn: SavedTurn, last: Checkpoint, stops: list[SavedStep], *, is_last: bool
    ) -> None:
        """Add the step in which the turn stopped, if there is one.

        After that, the state may have been edited. An edit belongs to the next turn, unless it is
        the newest state of the thread or it ended this turn's wait.
        """
        is_waiting = bool(last.due_nodes())
        if step := self._stopped_step(last):
            step.given_up = [task for stop in stops for task in stop.tasks]
            turn.last = last
        elif stops and any(task.failure for task in stops[-1].tasks) and not is_waiting:
            step, turn.last = stops[-1], last  # The edit cleared up after a failure.
        elif is_last or (turn.last.due_nodes() and not is_waiting):
            turn.last = last
        elif stops and stops[-1].start:
            step, turn.last = stops[-1], stops[-1].start
        turn.steps += [step] if step else []

    def _completed_step(self, before: Checkpoint, after: Checkpoint) -> SavedStep:
        tasks = [task for task in tasks_after(before) if _took_part(task, before, after)]
        self._add_graphs(tasks, before, after)
        # A checkpoint keeps the writes of the first branch that goes on from it.
        is_first = not any(
            c.id < after.id and c.source in ("loop", "update") for c in before.children
        )
        has_writes = is_first and all(task.output or task.handler for task in tasks)
        return SavedStep(tasks or [SavedTask("", START)], before, after, has_writes and bool(tasks))

    def _stopped_step(self, checkpoint: Checkpoint) -> SavedStep | None:
        """The step after a checkpoint, if it was begun and this branch did not complete it."""
        if not (checkpoint.writes or checkpoint.id in self._inner):
            return None
        tasks = tasks_after(checkpoint)
        went_on = {child.source for child in checkpoint.children} & {"loop", "update"}
        if "loop" not in went_on:
            self._add_graphs(tasks, checkpoint, None)
        if went_on:  # Any output of a task that had stopped is that of a later branch or an edit.
            tasks = [_before_it_went_on(task) for task in tasks]
        has_begun = any(
            task.question or task.failure or task.graphs or (task.output and not went_on)
            for task in tasks
        )
        return SavedStep(tasks, checkpoint, None) if has_begun else None

    def _add_graphs(
        self, tasks: list[SavedTask], before: Checkpoint, after: Checkpoint | None
    ) -> None:
        """Give each task the last turn of each graph that ran inside it."""
        by_id = {task.id: task for task in tasks}
        namespaces = self._inner.get(before.id, {})
        for namespace in sorted(namespaces, key=lambda each: namespaces[each][0].id):
            # With `checkpointer=True`, all the runs of a subgraph share a name without an id.
            node, _, task_id = namespace.split("|")[_depth(before.namespace)].partition(":")
            named = [task for task in tasks if task.node == node]
            task = by_id.get(task_id) or (named[0] if len(named) == 1 else None)
            saved = [each for each in namespaces[namespace] if after is None or each.id < after.id]
            if task and saved:
                task.graphs.append(turn := self._turn(_turn_up_to(saved[-1]), is_last=True))
                if task.failure and not task.output and not turn.steps[-1].end:
                    # The graph inside shows which came last, the error or the question.
                    task.is_answered = any(each.has_failed for each in turn.steps[-1].tasks)


def _step_without_input(end: Checkpoint) -> SavedStep:
    """The first step of a turn that an edit began, or whose first checkpoints were not kept."""
    return SavedStep([SavedTask("", START)], None, end, has_writes=False)


def _turn_up_to(last: Checkpoint) -> list[Checkpoint]:
    """The checkpoints from the start of a turn to this one."""
    checkpoints = [last]
    while last.source != "input" and (earlier := _before(last)):
        if last.has_input_since(earlier):
            break
        checkpoints.append(last := earlier)
    return checkpoints[::-1]


def _before(checkpoint: Checkpoint) -> Checkpoint | None:
    """The checkpoint from which this one was made."""
    parent = checkpoint.parent
    if parent and checkpoint.source == "fork" and checkpoint.number == parent.number + 2:
        # `update_state` with "__copy__" stores the copy beside its original.
        originals = (c for c in parent.children if c.versions == checkpoint.versions)
        return next((each for each in originals if each.number < checkpoint.number), parent)
    # `durability="exit"` can start a thread with an empty checkpoint.
    return parent if parent and parent.versions else None


def _took_part(task: SavedTask, before: Checkpoint, after: Checkpoint) -> bool:
    """Not every task that seems due runs: a barrier that is saved late looks open too early."""
    if task.send or task.is_handler:
        return task.id in before.writes or not before.writes
    started_by = after.seen.get(task.node, {})
    return started_by != before.seen.get(task.node, {})


def _before_it_went_on(task: SavedTask) -> SavedTask:
    """A task that has finished since, as it was when it had stopped."""
    if not (task.output and (task.question or task.failure)):
        return task
    return replace(task, output=[], answers=task.answers[:-1], is_answered=False)


def _depth(namespace: str) -> int:
    return namespace.count("|") + 1 if namespace else 0
