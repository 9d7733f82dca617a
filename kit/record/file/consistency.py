"""Check that the parts of a loaded run agree with one another, as those of a real run do."""

from collections.abc import Container, Iterable

from kit.record.calls import GraphCall, nested_calls
from kit.record.file.format import MOST_DEPTH, DamagedError
from kit.record.notes import ReducerChangedInPlace
from kit.record.run import Run
from kit.record.steps import Task
from kit.record.stored import Prefix, StoredValues
from kit.record.wiring import Edge, Wiring
from kit.text.names import END, START
from kit.text.translation import tr, tr_later
from kit.text.values import format_value

_MOST_NODES = 1_000_000  # A subgraph's nodes count once for each place where it is used.


_UNKNOWN = {
    "node": tr_later("it refers to an unknown node, {name}"),
    "step": tr_later("it refers to an unknown step, {name}"),
    "router": tr_later("it refers to an unknown router, {name}"),
    "reducer": tr_later("it refers to an unknown reducer, {name}"),
}


def check_wirings(wirings: list[Wiring]) -> None:
    """In the list, each subgraph comes before the graphs that use it."""
    sizes: dict[Wiring, int] = {}
    depths: dict[Wiring, int] = {}
    for wiring in wirings:
        if any(name != node.name for name, node in wiring.nodes.items()):
            raise DamagedError(tr("a node is listed under another name than its own"))
        _require("node", [START], wiring.nodes)
        _check_edges(wiring, wiring.edges)
        subgraphs = [node.subgraph for node in wiring.nodes.values() if node.subgraph]
        sizes[wiring] = len(wiring.nodes) + sum(sizes[each] for each in subgraphs)
        depths[wiring] = 1 + max((depths[each] for each in subgraphs), default=0)
        if sizes[wiring] > _MOST_NODES or depths[wiring] > MOST_DEPTH:
            raise DamagedError(tr("its graph has too many subgraphs inside one another"))


def check_run(run: Run) -> None:
    if not run.history or not all(step.tasks for step in run.history):
        raise DamagedError(tr("a run has no step, or a step has no task"))
    _require("node", run.pending, run.wiring.nodes)
    _require("step", [pause.step for pause in run.pauses], range(len(run.history) + 1))
    _check_appended(run)
    for number, step in enumerate(run.history):
        _require("step", [change.since for change in step.in_place], range(number + 1))
        for task in step.tasks:
            _check_task(run.wiring, task)


def _check_appended(run: Run) -> None:
    latest: StoredValues = {}
    for step in run.history:
        latest |= step.changes
        for key, items in (step.appended or {}).items():
            old = latest.get(key)
            if (old.kind if type(old) is Prefix else type(old), type(items)) != (list, list):
                raise DamagedError(
                    tr("it adds to {key}, which is not a list", key=format_value(key, 30))
                )


def _check_task(wiring: Wiring, task: Task) -> None:
    _require("node", [task.node], wiring.nodes)
    named = [each.router for each in task.decisions] + [each.router for each in task.notes]
    _require("router", named, [None, *(each.name for each in wiring.nodes[task.node].routers)])
    _require("reducer", [n.key for n in task.noted(ReducerChangedInPlace)], wiring.schema.reducers)
    _check_edges(wiring, [*task.edges, *(edge for each in task.decisions for edge in each.edges)])
    for message in task.messages:
        _check_edges(wiring, [each.edge for each in message.deliveries])
        _require("node", [each.edge.target for each in message.deliveries], wiring.nodes)
        routers = [each.name for each in wiring.nodes[task.node].routers]
        _require("router", [each.router for each in message.answers], routers)
    for earlier in task.earlier:
        _check_task(wiring, earlier)
    called = [call.inner for call in nested_calls(task.calls) if isinstance(call, GraphCall)]
    for inner in filter(None, [task.inner, *called]):
        check_run(inner)


def _check_edges(wiring: Wiring, edges: list[Edge]) -> None:
    _require("node", [edge.source for edge in edges], wiring.nodes)
    _require("node", [edge.target for edge in edges if edge.target != END], wiring.nodes)


def _require(what: str, used: Iterable[object], known: Container[object]) -> None:
    for each in used:
        if each not in known:
            raise DamagedError(tr(_UNKNOWN[what], name=format_value(each, 30)))
