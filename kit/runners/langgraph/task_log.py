"""What one task of a live LangGraph run did, collected while it runs."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from time import perf_counter
from typing import Any, cast

from langgraph import types
from langgraph.errors import GraphInterrupt, ParentCommand

from kit.record import notes
from kit.record.calls import Call, nested_calls
from kit.record.failure import Failure
from kit.record.message_copies import MessageCopies
from kit.record.notes import Note
from kit.record.run import Run
from kit.record.snapshot import snapshot
from kit.record.steps import Decision, Interrupt, Send, Task, copy_answer
from kit.record.wiring import Node, Router, Wiring
from kit.rules.call_log import CallLog, OpenCall
from kit.rules.mutation import is_returned_unchanged
from kit.rules.routing import edge_for
from kit.rules.running import running_address, task_of_another_engine
from kit.rules.state import as_update
from kit.rules.stopping import as_error
from kit.runners.langgraph.attempts import EarlierAttempts
from kit.runners.langgraph.conversation_recorder import ConversationRecorder
from kit.runners.langgraph.writes import (
    decisions_in,
    edges_of,
    goto_of,
    is_error_edge,
    update_in,
    update_of,
)
from kit.text.translation import tr


class TaskLog:
    """The watched node and its routers report here. `to_task` then makes the record."""

    def __init__(
        self,
        node: Node,
        wiring: Wiring,
        keys: Collection[str],
        started_at: float,
        recorder: ConversationRecorder,
        messages: MessageCopies,
    ) -> None:
        self.node = node
        self.wiring = wiring
        self.keys = keys  # Every key of the state, the private ones too.
        self.started_at = started_at  # When the run began.
        self.recorder = recorder
        self.messages = messages
        self.call_log = CallLog((*running_address(), node.name), messages)
        self.began = self.ended = perf_counter() - started_at
        self.send: Send | None = None
        self.earlier = EarlierAttempts()
        self.raw_writes: Collection[tuple[str, Any]] = ()  # LangGraph adds (channel, value) pairs.
        self.resumed_with: tuple[Any, ...] = ()
        self.router: str | None = None  # The router that is running. None while the node runs.
        self.decisions: list[Decision] = []
        self.notes: list[Note] = []
        self.inner: Run | None = None
        self.pause: Interrupt | None = None
        self.failure: Failure | None = None
        self.is_cached = False
        self.was_cancelled = False
        self.left_for_parent = False  # It returned a Command for the graph around this one.

    def note(self, note: Note) -> None:
        self.notes.append(replace(note, router=self.router) if self.router else note)

    def start_call(self, call: Call) -> OpenCall:
        return self.call_log.start(call, self.router)

    def start_again(self) -> None:
        """A retry: the attempt that failed becomes an earlier one."""
        if self.was_cancelled:
            self.failure = Failure("TimeoutError", tr("The node ran out of time."), self.node.name)
        self.earlier = EarlierAttempts(self.to_task())
        self.call_log = CallLog(self.call_log.address, self.messages)
        self.began = self.ended = perf_counter() - self.started_at
        self.notes, self.decisions, self.was_cancelled = [], [], False
        self.router, self.failure, self.inner = None, None, None

    def note_swallowed_handoffs(self) -> None:
        """Call this if the task ends with no exception. A node may follow the Command itself."""
        if all(decision.router for decision in self.decisions):
            calls = nested_calls(self.call_log.recorded())
            routers = dict.fromkeys(call.router for call in calls if call.ending == "handed_off")
            self.notes += [notes.SwallowedHandoff(router=router) for router in routers]

    def node_returned(self, result: Any, state: Any, *, is_users_own: bool) -> None:
        """Record where the result goes. In the user's own code, also note likely mistakes."""
        if type(result) is dict:
            if is_users_own:
                self._check_update(result, state)
            return
        for each in result if isinstance(result, list | tuple) else [result]:
            if isinstance(each, types.Send):
                self.decide(each)
            elif isinstance(each, types.Command):
                if each.graph == types.Command.PARENT:
                    continue
                self._follow_goto(each)
                each = each.update
            if is_users_own and not isinstance(each, types.Send):
                self._check_update(each, state)

    def decide(self, answer: Any, router: Router | None = None) -> None:
        """Record the answer of a router, or else of a `goto`, with its edges."""
        answers, edges = [], []
        for each in answer if isinstance(answer, (list, tuple)) else [answer]:
            if type(each) is not str:
                each = copy_answer(Send(each.node, each.arg) if type(each) is types.Send else each)
            answers.append(each)
            try:
                edge = edge_for(each, self.node, router, self.wiring)
            except Exception:  # LangGraph refuses the same answers, with an error of its own.
                continue
            if edge:
                edges.append(edge)
        self.decisions.append(Decision(self.router, tuple(answers), tuple(edges)))

    def raised(self, error: BaseException) -> None:
        """Record an exception. LangGraph also pauses, and leaves a subgraph, by exceptions."""
        error = as_error(error)
        if isinstance(error, GraphInterrupt):
            asked = (self.inner and self.inner.history[-1].tasks) or ()
            pauses = [task.pause for task in asked if task.pause]
            pauses += [
                Interrupt(snapshot(each.value), each.id, getattr(each, "response_schema", None))
                for each in error.args[0]
            ]
            self.pause = pauses[0] if pauses else Interrupt(None)
        elif isinstance(error, ParentCommand):
            command = error.args[0]
            self.left_for_parent = command.graph == types.Command.PARENT
            if self.left_for_parent:
                self.note(notes.Handoff(goto_of(command), update_of(command) or {}))
            else:  # It came from a subgraph, and is meant for this graph.
                self._follow_goto(command)
        elif isinstance(error, Exception):
            self.failure = Failure.of(error, self.node.name, self.router)
        else:
            self.was_cancelled = True

    def to_task(self) -> Task:
        writes = update_in(self.raw_writes, self.keys)
        for key, value in writes.items():
            writes[key] = self.recorder.store(key, value)
        decisions, noted = tuple(self.decisions), tuple(self.notes)
        if self.is_cached:
            decisions, unknown = decisions_in(self.raw_writes, self.node, self.wiring)
            noted = (notes.CacheHit(), *unknown)
        edges = edges_of(self.node, decisions)
        if self.failure or self.pause or self.left_for_parent:
            edges = tuple(filter(is_error_edge, self.node.edges)) if self.failure else ()
        return Task(
            node=self.node.name,
            began=self.began,
            ended=self.ended,
            writes=writes,
            edges=edges,
            decisions=decisions,
            notes=noted,
            send=self.send,
            inner=self.inner,
            resumed_with=self.resumed_with,
            pause=self.pause,
            failure=self.failure,
            calls=self.call_log.recorded(),
            earlier=self.earlier.attempts,
        )

    def _follow_goto(self, command: types.Command[Any]) -> None:
        goto: Any = command.goto
        self.decide(goto if isinstance(goto, str) or not isinstance(goto, Iterable) else list(goto))

    def _check_update(self, result: Any, state: Any) -> None:
        held = as_update(state) or {}
        for key, value in (as_update(result) or {}).items():
            if key not in self.keys:
                if key not in held:  # A worker may return its payload with the changes.
                    self.note(notes.DroppedKey(key))
            elif (
                key in self.wiring.schema.reducers
                and not self.send
                and (result is state or is_returned_unchanged(value, held, key))
            ):
                self.note(notes.ReturnedUnchanged(key))


# The log of the task that is running.
current_task_log = cast(Callable[[], TaskLog], task_of_another_engine.get)
