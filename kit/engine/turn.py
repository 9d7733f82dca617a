"""One node's turn: call it, take its writes, and find out where it leads."""

from time import perf_counter
from typing import TYPE_CHECKING, Any

from kit.engine.agenda import Job
from kit.engine.commands import END, START, Command, Send
from kit.engine.context import GraphInterrupt, current_turn
from kit.engine.errors import InvalidUpdateError, suggest
from kit.engine.record import Decision, Interrupt, Note, Run, Task
from kit.engine.schema import Values, as_update
from kit.engine.snapshot import snapshot
from kit.engine.wiring import Action, Edge, Router, Wiring

if TYPE_CHECKING:
    from kit.engine.runtime import Execution

_CONTAINERS = {list, dict, set}


class Turn:
    """After `take`, `task` is the record, and `update` and `sends` are the live values."""

    task: Task
    inner: Run | None = None
    router: Router | None = None  # The one at work.
    questions = 0  # How often the node has called `interrupt`.
    decisions: tuple[Decision, ...] = ()
    notes: tuple[Note, ...] = ()

    def __init__(self, execution: "Execution", job: Job) -> None:
        self.execution = execution
        self.schema = execution.wiring.schema
        self.job = job
        self.update: Values = {}
        self.sends: list[Send] = []
        self.edges = job.node.edges

    def take(self) -> None:
        job = self.job
        send = snapshot(job.send) if job.send else None
        writes: Values = {}
        pause = error = None
        token = current_turn.set(self)
        began = perf_counter() - self.execution.origin
        try:
            self.work()
            writes = snapshot(self.update)
            self.route()
        except GraphInterrupt as signal:
            pause = Interrupt(snapshot(signal.args[0]))
        except Exception as raised:
            who = f"the router {self.router.name!r} after" if self.router else "the node"
            raised.add_note(f"Raised in {who} {job.node.name!r}.")
            error = raised
        finally:
            current_turn.reset(token)
        ended = perf_counter() - self.execution.origin
        self.task = Task(
            job.node.name,
            began,
            ended,
            writes,
            () if pause or error else self.edges,
            self.decisions,
            self.notes,
            send,
            self.inner,
            job.answers,
            pause,
            error,
        )

    def work(self) -> None:
        """Call the node, and keep what it wrote and where its Command goes."""
        node, send = self.job.node, self.job.send
        state = send.arg if send else self.schema.view(self.execution.values)
        if isinstance(node.action, Wiring):
            self.update = self.delegate(node.action, state)
            return
        result = self.call(node.action, state)
        if isinstance(result, Command):
            self.write(result.update, state)
            self.decide(result.goto)
        else:
            self.write(result, state)

    def route(self) -> None:
        """Ask each router, on the state from before the step and this node's writes alone."""
        for router in self.job.node.routers:
            self.router = router
            values = self.seen_by_routers()
            self.schema.validate(values, [(self.job.node.name, self.update)])
            self.decide(self.call(router.choose, self.schema.view(values)))

    def seen_by_routers(self) -> Values:
        return self.schema.merge(self.execution.values, [(self.job.node.name, self.update)])

    def call(self, action: Action, state: Any) -> Any:
        """Call a node or router, await it if need be, and note what it changed in place."""
        before = _marks(state)
        result = action(state)
        if hasattr(result, "__await__"):
            result = self.execution.loop.wait_for(result)
        after = _marks(state)
        if before != after:
            for key in before | after:
                if before.get(key) != after.get(key):
                    self.note("mutated", key)
        return result

    def delegate(self, subgraph: Wiring, state: Any) -> Values:
        """Run a subgraph, and return all that it holds of this graph's keys."""
        inner = self.execution.nested(subgraph, state, self.job)
        self.inner = inner.finish()
        if self.inner.outcome == "paused":
            raise GraphInterrupt(self.inner.question)
        inner.raise_if_stopped()
        return {key: value for key, value in inner.values.items() if key in self.schema.hints}

    def write(self, result: Any, state: Any) -> None:
        update = {} if result is None else as_update(result)
        if update is None or isinstance(result, Send):
            raise InvalidUpdateError(
                f"{self.job.node.name!r} returned {result!r}, but a node returns a dict of "
                "changes, None or a Command. To choose the next node, return Command(goto=...)."
            )
        for key, value in update.items():
            if key not in self.schema.hints:
                self.note("dropped", key)
                continue
            self.update[key] = value
            if key in self.schema.reducers and (result is state or _holds(state, key, value)):
                self.note("echoed", key)

    def decide(self, said: Any) -> None:
        """Take the edges that a router's answer, or a Command's `goto`, stands for."""
        answers = tuple(said) if isinstance(said, (list, tuple)) else (said,)
        edges: list[Edge] = []
        try:
            for answer in answers:
                if edge := self.edge_for(answer):
                    edges.append(edge)
        finally:  # An answer that is refused belongs in the record too.
            self.decisions += (Decision(self.router, snapshot(answers), tuple(edges)),)
        self.edges += tuple(edges)

    def edge_for(self, answer: Any) -> Edge | None:
        router, node, nodes = self.router, self.job.node, self.execution.wiring.nodes
        if isinstance(answer, Send):
            if router and answer.node == END:
                raise InvalidUpdateError("A Send cannot go to END. Return END itself, or [].")
            if answer.node in nodes and answer.node != START:
                self.sends.append(answer)
                return Edge(node.name, answer.node, "send")
            self.note("unknown_destination", answer.node)
            return None
        if router and router.paths:
            if answer in router.paths:
                return router.paths[answer]
            self.note("unknown_destination", answer)
            raise KeyError(
                f"The router after {node.name!r} returned {answer!r}, which is not among its "
                f"declared answers. {suggest(answer, router.paths)}"
            )
        if answer is None or (router and answer == START):
            raise (ValueError if router else TypeError)(
                f"{node.name!r} cannot go to {answer!r}. Name a node or END on every path."
            )
        target = f"{answer}"
        if target != END and (target not in nodes or target == START):
            self.note("unknown_destination", answer)
            return None
        if router:
            return Edge(node.name, target, "conditional")
        return (node.gotos or {}).get(target) or Edge(node.name, target, "command")

    def note(self, kind: str, value: Any) -> None:
        self.notes += (Note(kind, value, self.router),)


def _fields(state: Any) -> Values:
    return state if isinstance(state, dict) else as_update(state) or {}


def _marks(state: Any) -> dict[str, tuple[int, int]]:
    """Enough to see that a key was set or a list grew, without the cost of a copy."""
    marks = {}
    for key, value in _fields(state).items():
        marks[key] = id(value), len(value) if type(value) in _CONTAINERS else 0
    return marks


def _holds(state: Any, key: str, value: Any) -> bool:
    """Is this very container the one that the state holds under `key`?"""
    return type(value) in _CONTAINERS and _fields(state).get(key) is value
