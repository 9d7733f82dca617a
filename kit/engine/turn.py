"""One node's turn: call it, take its writes, and find out where it leads."""

from collections.abc import Iterable
from time import perf_counter
from typing import TYPE_CHECKING, Any

from kit.engine.commands import Command, Send
from kit.engine.context import GraphInterrupt, current_turn
from kit.engine.errors import InvalidUpdateError
from kit.engine.in_place import CONTAINERS, changed, marks_of
from kit.engine.misreading import misreading
from kit.engine.record import Decision, Interrupt, Note, Run, Task
from kit.engine.routing import edge_for
from kit.engine.schema import Values, as_update
from kit.engine.snapshot import snapshot
from kit.engine.wiring import Action, Node, Router, Wiring
from kit.text.names import START, code_name

if TYPE_CHECKING:
    from kit.engine.runtime import Execution


class Turn:
    """After `take`, `task` is the record, and `update` and `sends` are the live values."""

    task: Task

    def __init__(self, execution: "Execution", node: Node, send: Send | None = None) -> None:
        self.execution = execution
        self.schema = execution.wiring.schema
        self.node = node
        self.send = send
        self.answers: tuple[Any, ...] = ()  # What its calls of `interrupt` return, in order.
        self.questions = 0  # How many such calls it has made.
        self.router: Router | None = None  # The one at work.
        self.inner: Run | None = None
        self.returned: Values = {}  # With the keys that `update` drops.
        self.update: Values = {}
        self.writes: Values = {}  # The record's copy of `update`.
        self.sends: list[Send] = []
        self.edges = node.edges
        self.decisions: tuple[Decision, ...] = ()
        self.notes: tuple[Note, ...] = ()

    def take(self) -> None:
        current_turn.set(self)  # Each turn is taken in a context of its own.
        send = self.send and snapshot(self.send)
        pause = error = None
        began = perf_counter() - self.execution.origin
        try:
            self.work()
            for router in self.node.routers:
                self.ask(router)
        except GraphInterrupt as signal:
            pause = Interrupt(snapshot(signal.args[0]))
        except Exception as raised:
            error = self.explain(raised)
        ended = perf_counter() - self.execution.origin
        self.task = Task(
            self.node.name,
            began,
            ended,
            self.writes,
            () if pause or error else self.edges,
            self.decisions,
            self.notes,
            send,
            self.inner,
            self.answers,
            pause,
            error,
        )

    def work(self) -> None:
        """Call the node, and keep what it wrote and where its Command goes."""
        action, reads = self.node.action, self.node.reads or self.schema
        state = self.send.arg if self.send else reads.view(self.execution.values)
        if isinstance(action, Wiring):
            from kit.engine.subgraph import delegate  # It imports the runtime, which imports this.

            final = delegate(self, action, state)
            self.write(self.schema.select(final, private=True), state)
            self.returned = final
            return
        result = self.call(action, state)
        if isinstance(result, Command):
            self.obey(result, state)
        elif isinstance(result, Send):
            self.decide(result)
        else:
            self.write(result, state)

    def ask(self, router: Router) -> None:
        """A router sees the state from before the step and this node's writes, not a sibling's."""
        updates = [(self.node.name, self.update)]
        values = self.schema.merge(self.execution.values, updates, self.execution.edits)
        self.schema.validate(values, updates)
        self.router = router  # Only now: a write that is refused is the node's fault.
        state = (router.reads or self.node.reads or self.schema).view(values)
        if router.reads is None and isinstance(state, dict):
            state = self.returned | state  # LangGraph shows it even the keys that were dropped.
        self.decide(self.call(router.choose, state))

    def call(self, action: Action, state: Any) -> Any:
        """Call a node or router, await it if need be, and note what it changed in place."""
        before = marks_of(state)
        result = action(state)
        if hasattr(result, "__await__"):
            result = self.execution.loop.wait_for(result)
        if (after := marks_of(state)) != before:
            for key in changed(before, after):
                self.note("mutated", key)
        return result

    def write(self, result: Any, state: Any) -> None:
        returned = {} if result is None else as_update(result)
        if returned is None:
            raise InvalidUpdateError(
                f"{self.node.name!r} returned {result!r}, but a node returns a dict of changes, "
                "None or one Command. To choose the next nodes, return Command(goto=...)."
            )
        self.returned = returned
        allowed = self.schema.hints if self.node.name == START else self.schema.keys
        for key, value in returned.items():
            if key not in allowed:
                self.note("dropped", key)
                continue
            self.update[key] = value
            self.writes[key] = snapshot(value)
            if key in self.schema.reducers and self.is_echo(key, result, state):
                self.note("echoed", key)

    def is_echo(self, key: str, result: Any, state: Any) -> bool:
        """Did the node hand back the state, or the very container that the state holds?"""
        if result is state and not self.send:
            return True
        value = self.returned[key]
        held = self.execution.values if self.send else as_update(state) or {}
        return type(value) in CONTAINERS and held.get(key) is value

    def obey(self, command: Command[Any], state: Any) -> None:
        name, goto = self.node.name, command.goto
        if command.update is not None and as_update(command.update) is None:
            raise InvalidUpdateError(
                f"{name!r} returned a Command whose update is {command.update!r}. "
                "Make it a dict of changes."
            )
        self.write(command.update, state)
        if isinstance(goto, (str, Send)):
            self.decide(goto)
        elif isinstance(goto, Iterable):
            self.decide(list(goto))
        else:
            self.decisions += (Decision(None, (goto,), ()),)
            raise TypeError(f"{name!r} cannot go to {goto!r}. Name a node or END on every path.")

    def decide(self, said: Any) -> None:
        """Take the edges that a router's answer, or a Command's `goto`, stands for."""
        # A loop gives the same answer again and again, and its steps share one record of that.
        key = (self.router, said) if self.router and type(said) is str else None
        decision = self.execution.decided.get(key)
        if decision is None:
            decision = self.follow(said)
            if key and decision.edges:
                self.execution.decided[key] = decision
        self.decisions += (decision,)
        self.edges += decision.edges

    def follow(self, said: Any) -> Decision:
        answers = tuple(said) if isinstance(said, (list, tuple)) else (said,)
        edges = []
        try:
            for answer in answers:
                if edge := edge_for(answer, self.node, self.router, self.execution.wiring):
                    edges.append(edge)
                    if edge.kind == "send":
                        self.sends.append(answer)
        except Exception:  # An answer that is refused belongs in the record too.
            self.decisions += (Decision(self.router, snapshot(answers), tuple(edges)),)
            raise
        return Decision(self.router, snapshot(answers), tuple(edges))

    def note(self, kind: str, value: Any) -> None:
        self.notes += (Note(kind, value, self.router),)

    def explain(self, error: Exception) -> Exception:
        """Add where the error was raised, and the cause that is easiest to overlook."""
        who = f"the router {self.router.name!r} after" if self.router else "the node"
        error.add_note(f"Raised in {who} {code_name(self.node.name)}.")
        reads = (self.router and self.router.reads) or self.node.reads or self.schema
        if advice := misreading(error, reads, self.schema):
            error.add_note(advice)
        return error
