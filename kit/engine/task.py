"""Run one task: call a node, collect its writes, and call its routers."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from time import perf_counter
from typing import Any

from kit.engine.commands import Command
from kit.engine.context import RunContext
from kit.engine.program import Action, NodeAction, RouterAction
from kit.engine.support import errors
from kit.engine.support.failures import failure_in_task
from kit.engine.support.langchain_calls import record_langchain_calls
from kit.engine.support.langgraph_objects import refuse_overwrite, to_kit
from kit.record.calls import Call
from kit.record.notes import (
    ChangedArgument,
    DroppedKey,
    Note,
    ReturnedUnchanged,
    SwallowedInterrupt,
)
from kit.record.run import Run
from kit.record.snapshot import snapshot
from kit.record.steps import Decision, Interrupt, Send, Task, copy_answer
from kit.record.stored import StoredValues, Values
from kit.rules.call_log import CallLog, OpenCall
from kit.rules.mutation import (
    changed_keys,
    fingerprint,
    has_changed,
    is_returned_unchanged,
)
from kit.rules.routing import edge_for
from kit.rules.running import current_task
from kit.rules.state import as_update
from kit.rules.stopping import GraphInterrupt, as_error
from kit.text.names import START


class RunningTask:
    """Runs one node, and then its routers, in one step.

    After `run`, `record` is the record of that work. The step loop merges `update` into the state,
    and starts a worker for each of `sends`.
    """

    record: Task

    def __init__(self, context: RunContext, action: NodeAction, send: Send | None = None) -> None:
        self.context = context
        self.state_class = context.program.state_class
        self.action = action
        self.name = action.node.name
        self.send = send  # If there is one, the node gets its payload in place of the state.
        self.resumed_with: tuple[Any, ...] = ()  # What its calls of `interrupt` return, in order.
        self.interrupt_calls = 0
        # The router that is running. None while the node runs.
        self.router: RouterAction | None = None
        self.inner: Run | None = None  # The run inside, if the node is a subgraph.
        self.returned: Values = {}  # What the node returned, with any keys that the state lacks.
        self.update: Values = {}  # What it returned, without those keys.
        self.writes: StoredValues = {}  # The record's copy of `update`.
        self.edges = action.node.edges  # Each decision adds to these.
        self.sends: tuple[Send, ...] = ()
        self.decisions: tuple[Decision, ...] = ()
        self.notes: tuple[Note, ...] = ()
        self.earlier: tuple[Task, ...] = ()  # Its attempts before this one.
        self._call_log: CallLog | None = None

    def run(self) -> None:
        """Do the work. A pause or an error is not raised: it goes into `record`."""
        current_task.set(self)  # Each task runs in its own copy of the context variables.
        if "langchain_core.callbacks.manager" in sys.modules:
            record_langchain_calls()
        send = self.send and copy_answer(self.send)
        pause = failure = None
        began = perf_counter() - self.context.started_at
        try:
            self.call_node()
            for router in self.action.routers:
                self.call_router(router)
        except GraphInterrupt as signal:
            pause = Interrupt(snapshot(signal.args[0]))
        except BaseException as raised:
            if not isinstance(error := as_error(raised), Exception):
                raise
            failure = failure_in_task(error, self.context.program, self.action, self.router)
        if self.interrupt_calls and self.interrupt_calls > len(self.resumed_with) and not pause:
            self.note(SwallowedInterrupt())
        self.record = Task(
            node=self.name,
            began=began,
            ended=perf_counter() - self.context.started_at,
            writes=self.writes,
            edges=() if pause or failure else self.edges,
            decisions=self.decisions,
            notes=self.notes,
            send=send,
            inner=self.inner,
            resumed_with=self.resumed_with,
            pause=pause,
            failure=failure,
            calls=self._call_log.recorded() if self._call_log else (),
            earlier=self.earlier,
        )

    def call_node(self) -> None:
        """Call the node on the state from before the step, and handle what it returns."""
        argument_class = self.action.argument_class or self.state_class
        state = self.send.arg if self.send else argument_class.view(self.context.values)
        result = self.call(self.action.call, state)
        if isinstance(result, dict):
            self.write(result, state)
        elif isinstance(result, Command):
            self.apply_command(result, state)
        elif isinstance(result, Send):
            self.record_decision(result)
        elif result is not None:  # It should be an instance of the state's class.
            self.write(result, state)

    def call_router(self, router: RouterAction) -> None:
        """Call one of the node's routers, and take the edges that its answer stands for."""
        values = self.values_for_router()
        self.router = router  # From here on, an error counts as the router's, not the node's.
        argument_class = router.argument_class or self.action.argument_class or self.state_class
        # As on LangGraph, a router with no class of its own also sees the keys that were dropped.
        state = argument_class.view(values, None if router.argument_class else self.returned)
        self.record_decision(self.call(router.call, state))

    def values_for_router(self) -> Values:
        """The state from before the step with this node's writes, but not with another node's."""
        values = self.state_class.with_update(self.context.values, self.name, self.update)
        if self.context.edits:
            values |= snapshot(self.context.edits)
        if self.state_class.is_model:
            self.state_class.validate(values, [(self.name, self.update)])
        return values

    def call(self, function: Action, state: Any) -> Any:
        """Call a node or a router, await it if it is async, and note what it changed in place."""
        before = fingerprint(state)
        result = function(state)
        if type(result) is not dict and type(result) is not str:
            if hasattr(result, "__await__"):
                result = self.context.event_loop.wait_for(result)
            result = to_kit(result)
        if has_changed(before, state):
            for key in changed_keys(before, state):
                self.note(ChangedArgument(key))
        return result

    def write(self, result: Any, state: Any) -> None:
        """Keep the keys that the node returned. The loop applies them when the step ends."""
        returned = result if type(result) is dict else as_update(result)
        if returned is None:
            raise errors.bad_result(self.name, result)
        self.returned = returned
        state_class = self.state_class
        allowed = state_class.hints if self.name == START else state_class.all_hints
        for key in returned:
            if key not in allowed:
                if self.inner is None:  # A subgraph's own keys are dropped on purpose.
                    self.note(DroppedKey(key))
                continue
            value = returned[key]
            if key in state_class.reducers:
                self.check_write_to_reducer(key, value, result, state)
            self.update[key] = value
            self.writes[key] = self.context.recorder.store(key, value)

    def check_write_to_reducer(self, key: str, value: Any, result: Any, state: Any) -> None:
        """Add a note if the node returned the state's own value, which the reducer adds again."""
        if type(value) is not list:
            refuse_overwrite(key, value)
        held = self.context.values if self.send else state
        if result is held or is_returned_unchanged(value, held, key):
            self.note(ReturnedUnchanged(key))

    def apply_command(self, command: Command[Any], state: Any) -> None:
        """Keep the command's update, and take the edges of its `goto`."""
        if command.update is not None:
            if as_update(command.update) is None:
                raise errors.bad_command_update(self.name, command.update)
            self.write(command.update, state)
        if isinstance(command.goto, (str, Send)):
            self.record_decision(command.goto)
        elif isinstance(command.goto, Iterable):
            self.record_decision(list(command.goto))
        else:
            self.decisions += (Decision(None, (command.goto,), ()),)
            raise errors.bad_goto(self.name, command.goto)

    def record_decision(self, answer: Any) -> None:
        """Take the edges that a router's answer, or a Command's `goto`, stands for."""
        known = self.context.known_decisions[self.router or self.action]
        if type(answer) is str and answer in known:
            decisions = known[answer]
        else:
            decisions = (self.resolve_edges(answer),)
            if type(answer) is str and decisions[0].edges:
                known[answer] = decisions
        self.decisions += decisions
        self.edges += decisions[0].edges

    def resolve_edges(self, answer: Any) -> Decision:
        """Find the edge for an answer, or for each answer in a list."""
        answers = tuple(answer) if isinstance(answer, (list, tuple)) else (answer,)
        router = self.router.router if self.router else None
        name = router.name if router else None
        edges, sends = [], []
        try:
            for each in answers:
                if edge := edge_for(each, self.action.node, router, self.context.program.wiring):
                    edges.append(edge)
                    sends += [each] if edge.kind == "send" else []
        except Exception:  # An answer that is refused belongs in the record too.
            self.decisions += (Decision(name, snapshot(answers), tuple(edges)),)
            raise
        self.sends += tuple(sends)
        return Decision(name, tuple(map(copy_answer, answers)), tuple(edges))

    def take_answer(self, question: Any) -> Any:
        """The answer for the latest call of `interrupt`, which asked `question`."""
        if self.interrupt_calls == len(self.resumed_with):
            self.context.answered.append(Interrupt(snapshot(question)))
        return snapshot(self.resumed_with[self.interrupt_calls - 1])

    @property
    def call_log(self) -> CallLog:
        """Most tasks call no model, so this is made when it is first needed."""
        if self._call_log is None:
            self._call_log = CallLog((*self.context.around, self.name), self.context.messages)
        return self._call_log

    def start_call(self, call: Call) -> OpenCall:
        return self.call_log.start(call, self.router.router.name if self.router else None)

    def note(self, note: Note) -> None:
        """Add a note to the task's record, with the name of the router that is running."""
        self.notes += (replace(note, router=self.router.router.name) if self.router else note,)
