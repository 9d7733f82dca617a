"""For checks: read from a run how the graph is built, and not only what it computed."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kit.record.calls import GraphCall, ToolCall
from kit.record.run import Run
from kit.record.steps import Task
from kit.record.stored import Values
from kit.rules.running import running_task


def note_call(name: str) -> None:
    """Record in the run that a function of the checks was called. Call it in that function."""
    if task := running_task():
        task.start_call(ToolCall(name=name)).end()


def has_own_node(run: Run, name: str) -> bool:
    """Was each call of `name` made by a node that made no other noted call and did not pause?"""
    tasks = [task for each in _with_subgraphs(run) for task in each.tasks]
    callers = [task for task in tasks if any(each == name for each, _ in _tool_calls(task))]
    return bool(callers) and all(
        _tool_calls(task) == [(name, None)] and not task.pause and not task.resumed_with
        for task in callers
    )


def loops(run: Run, rounds: int = 2) -> bool:
    """Did edges bring the run to one node in at least this many different steps?"""
    for each in _with_subgraphs(run):
        visits = Counter(node for step in each.steps for node in set(step.nodes))
        if max(visits.values(), default=0) >= rounds:
            return True
    return False


def joins(run: Run, node: str, sources: Sequence[str]) -> bool:
    """Did `node` run once, after all the `sources`, with edges that lead to it from each one?"""
    if run.trace.count(node) != 1:
        return False
    position = next(number for number, step in enumerate(run.history) if node in step.nodes)
    before = {node}
    for step in reversed(run.history[:position]):
        before |= {edge.source for edge in step.edges if edge.target in before}
    return before.issuperset(sources)


def uses_subgraph(run: Run, nodes: Sequence[str] = ()) -> bool:
    """Did a graph with at least these `nodes` run, either as a node or called by a node?"""
    tasks = [task for each in _with_subgraphs(run) for task in each.tasks]
    added = [task.inner.wiring.names for task in tasks if task.inner]
    called = [call.nodes for task in tasks for call in task.calls if isinstance(call, GraphCall)]
    return any(set(nodes) <= set(names) for names in [*added, *called])


def written_by(run: Run, node: str) -> Values:
    """What this node wrote. If it ran several times, the last value of each key."""
    updates = [task.update for task in run.tasks if task.node == node]
    return {key: value for update in updates for key, value in update.items()}


def _tool_calls(task: Task) -> list[tuple[str, str | None]]:
    """The name of each call, and the router that made it, if the node itself did not."""
    return [(call.name, call.router) for call in task.calls if call.kind == "tool"]


def _with_subgraphs(run: Run) -> Iterator[Run]:
    yield run
    for task in run.tasks:
        if task.inner:
            yield from _with_subgraphs(task.inner)
