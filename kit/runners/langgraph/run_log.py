"""Collect the tasks of a live LangGraph run into steps, and the steps into a Run."""

import threading
from collections import deque
from collections.abc import Callable, Sized
from dataclasses import dataclass
from time import time
from typing import Any, get_args

from kit.record.message_copies import MessageCopies
from kit.record.notes import ReducerChangedInPlace
from kit.record.run import Fact, Run, new_run_id
from kit.record.snapshot import snapshot
from kit.record.steps import InPlaceChange, Send, Step, Task, states_after
from kit.record.stored import StoredValues, Values, peek
from kit.record.wiring import Wiring
from kit.rules.defaults import validated_values
from kit.rules.state import StateClass
from kit.rules.stopping import as_error
from kit.runners.langgraph import internals
from kit.runners.langgraph.attempts import EarlierAttempts
from kit.runners.langgraph.conversation_recorder import ConversationRecorder
from kit.runners.langgraph.ending import StepLimitReached, how_it_ended, left_waiting
from kit.runners.langgraph.places import Place, place_of, with_places
from kit.runners.langgraph.seen_defaults import SeenDefaults
from kit.runners.langgraph.task_log import TaskLog
from kit.text.names import START

OBSERVED: frozenset[Fact] = frozenset(get_args(Fact)) - {"messages"}  # Its nodes share a state.


@dataclass(frozen=True)
class GraphFacts:
    """What a log needs to know of its graph."""

    wiring: Wiring
    state_class: StateClass | None
    keys: list[str]  # Every key of the state, the private ones too.


class RunLog:
    """The log of one graph, or of one subgraph, during one call of `invoke`.

    LangGraph does not announce the end of a step. So a step is closed when a task of the next
    one starts, and the state at that moment is the step's result.
    """

    def __init__(
        self, graph: GraphFacts, max_steps: int | None, started_at: float, messages: MessageCopies
    ) -> None:
        self.graph = graph
        self.max_steps = max_steps
        self.started_at = started_at
        self.messages = messages
        self.earlier: Run | None = None  # The run that this log continues.
        # For a graph inside a task: gives its earlier run, if LangGraph goes on in the middle.
        self.find_earlier: Callable[[], Run | None] | None = None
        self.history: list[Step] = []
        self._last_step = max_steps
        self._observed = OBSERVED
        self._time = time()
        self._before: StoredValues = {}
        self._recorder = ConversationRecorder(graph.wiring.schema.reducers)
        self._values: Values = {}
        self._defaults = SeenDefaults(graph.state_class)
        # LangGraph's function that reads some keys of the state. The first task provides it. Its
        # second argument says whether to add that task's own writes.
        self._read_state: Callable[[list[str], bool], Values] | None = None
        self._number: int | None = None  # LangGraph's number for the step that is open.
        self._open: dict[Place, TaskLog] = {}  # The tasks of the step that is open.
        self._lock = threading.Lock()
        # The tasks of the step in which `earlier` stopped. The finished ones do not run again.
        self._earlier_tasks: dict[Place, Task] = {}

    def continue_from(self, earlier: Run) -> None:
        """Go on from a run that stopped. Call this before the first task starts."""
        self.earlier, stopped = earlier, earlier.history[-1]
        self.history = [step for step in earlier.history if step.applied]
        self._earlier_tasks = {} if stopped.applied else with_places(stopped.tasks)
        self._defaults.values |= earlier.defaults
        self._observed, self._before = OBSERVED & earlier.observed, earlier.before
        if self.max_steps:
            self._last_step = max(len(self.history) - 1, 0) + self.max_steps

    def start_task(self, name: str, state: Any, config: dict[str, Any]) -> TaskLog:
        """The log for a task that starts now, or that starts again after an error."""
        configurable, metadata = config["configurable"], config["metadata"]
        place = place_of(name, config)
        with self._lock:
            if self._read_state is None:
                internals.check_task_config(configurable)
                self._read_state = configurable[internals.READ]
                self._begin(self._read_state, name, metadata["langgraph_step"])
            if self._number not in (None, metadata["langgraph_step"]):
                self._close_step()
            self._number = metadata["langgraph_step"]
            if self._last_step is not None and len(self.history) > self._last_step:
                raise StepLimitReached
            if task := self._open.get(place):
                task.start_again()
            else:
                task = self._open_task(place, name)
                task.send = snapshot(Send(name, state)) if place[0] == 1 else None
                if place[0] == 0 and name != START:
                    self._note_instance(state)
        task.raw_writes = internals.writes_of_task(configurable)
        return task

    def started_task(self, name: str, config: dict[str, Any]) -> TaskLog:
        """The log of a task that has started in this step."""
        return self._open[place_of(name, config)]

    def add_cache_hits(self, hits: list[tuple[str, Any]]) -> None:
        """A new step begins, and these nodes do not run because the cache has their writes."""
        with self._lock:
            if self._number is not None:
                self._close_step()
                self._number += 1
            sent = [e.target for step in self.history[-1:] for e in step.edges if e.kind == "send"]
            for name, writes in hits:
                # A worker gets the place of the first Send to its node that has no task yet.
                places = [(1, at) for at, target in enumerate(sent) if target == name]
                place = next((each for each in places if each not in self._open), (0, name))
                task = self._open_task(place, name)
                task.raw_writes, task.is_cached = writes, True
                task.send = Send(name, None) if place[0] == 1 else None

    def finish(self, error: BaseException | None, limit: int | None) -> Run | None:
        """The record, given how `invoke` ended. It is `earlier` if no task started."""
        if not self._open and self._read_state is None:
            return self.earlier
        logs = [self._open[place] for place in sorted(self._open)]
        outcome, failure = how_it_ended(logs, error and as_error(error))
        has_stopped = any(log.pause or log.failure for log in logs) and outcome != "finished"
        if logs:
            self._close_step(applied=not has_stopped and outcome != "failed")

        *steps, last = self.history
        history = (*steps, self._recorder.with_final_changes(len(steps), last))
        left = left_waiting(self.graph.wiring, history)
        if outcome == "finished" and left["pending"] and error is None:
            outcome = "paused"  # LangGraph stopped at `interrupt_before` or `interrupt_after`.
        stored = deque(states_after(history), maxlen=1).pop()
        values = {key: peek(value) for key, value in stored.items()}
        if outcome == "paused" and not last.applied and self._read_state:
            values = snapshot(self._read_state(self.graph.keys, False))  # With the step's writes.
        defaults = {k: v for k, v in self._defaults.values.items() if k not in history[0].changes}
        values = defaults | values
        state = {key: values[key] for key in self.graph.wiring.schema.hints if key in values}
        steps_allowed = self.max_steps or limit or len(history)
        return Run(
            wiring=self.graph.wiring,
            max_steps=steps_allowed,
            history=history,
            outcome=outcome,
            failure=failure,
            last_state=state,
            observed=self._observed,
            defaults=defaults,
            id=new_run_id(),
            started_at=self.earlier.started_at if self.earlier else self._time,
            before=self._before,
            **left,
        )

    def _open_task(self, place: Place, name: str) -> TaskLog:
        wiring = self.graph.wiring
        task = self._open[place] = TaskLog(
            wiring.nodes[name],
            wiring,
            self.graph.keys,
            self.started_at,
            self._recorder,
            self.messages,
        )
        if stopped := self._earlier_tasks.get(place):
            task.earlier = EarlierAttempts(stopped)
        return task

    def _begin(self, read_state: Callable[[list[str], bool], Values], node: str, step: int) -> None:
        """Take in the state that the first task finds. `step` is LangGraph's number for it."""
        if node != START and self.find_earlier and (earlier := self.find_earlier()):
            self.continue_from(earlier)
        if node == START and not self.earlier:
            values = read_state(self.graph.keys, False) if step > 0 else {}
            self._before = {key: self._recorder.store(key, value) for key, value in values.items()}
        elif node != START:
            self._values = read_state(self.graph.keys, False)
            if self.history:
                self._recorder.continue_from(len(self.history) - 1, self._values)
            else:  # The steps so far are not known, so the state stands for the input.
                state, _ = self._recorder.changes(0, self._values, {})
                self.history = [Step((Task(START, 0.0, 0.0, state, ()),), True, state)]
                self._observed -= {"attempts", "before", "steps"}

    def _close_step(self, *, applied: bool = True) -> None:
        if not self._open:
            return
        number, recorder = len(self.history), self._recorder
        by_place, tasks = self._earlier_tasks, []
        writes: Values = {}
        for place, log in self._open.items():
            by_place[place] = log.to_task()
        for place in sorted(by_place):
            tasks.append(task := by_place[place])
            writes |= task.writes
        self._open, self._earlier_tasks = {}, {}
        in_place = recorder.changed_in_place(number, writes)
        if not applied or self._read_state is None:
            changes = recorder.changes_without_writes(number)
            self.history.append(Step(tuple(tasks), applied, changes, in_place))
            return

        before, self._values = self._values, self._read_state(self.graph.keys, False)
        if in_place:
            in_place = self._without_reducers_changes(in_place, tasks, before)
        changes, appended = recorder.changes(number, self._values, writes)
        step = Step(tuple(tasks), True, changes, in_place, None, None, appended)
        self.history.append(step)

    def _without_reducers_changes(
        self, in_place: tuple[InPlaceChange, ...], tasks: list[Task], before: Values
    ) -> tuple[InPlaceChange, ...]:
        """Leave out the changes in place that a reducer made, unless a router follows the write.

        LangGraph calls the reducer once more to make the state for a router. Only then does such a
        reducer apply the write twice.
        """
        found = []
        for change in in_place:
            key, writers = change.key, [task for task in tasks if change.key in task.writes]
            is_same_object = self._values.get(key) is before[key]
            if not (writers and is_same_object and key in self.graph.wiring.schema.reducers):
                found.append(change)
            elif routed := [task for task in writers if _asked_a_router(task, key)]:
                notes = (*routed[0].notes, ReducerChangedInPlace(key))
                tasks[tasks.index(routed[0])] = routed[0]._replace(notes=notes)
                found.append(change)
        return tuple(found)

    def _note_instance(self, state: Any) -> None:
        """If a node is given an instance of the state's class, note what that class did."""
        state_class = self.graph.state_class
        if state_class and state_class.is_object and type(state) is state_class.cls:
            self._defaults.note(state, self._values)
            if state_class.is_model and len(self._open) == 1:
                validated = validated_values(state, self._values, self._recorder)
                self.history[-1] = self.history[-1]._replace(validated=validated)


def _asked_a_router(task: Task, key: str) -> bool:
    write = peek(task.writes[key])
    is_empty = isinstance(write, Sized) and not len(write)
    return not is_empty and any(decision.router for decision in task.decisions)
