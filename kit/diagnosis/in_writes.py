"""Findings in what a run wrote to the state."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from kit.diagnosis.finding import Finding, actor
from kit.diagnosis.functions import mentions
from kit.diagnosis.reach import tasks_of
from kit.engine.hints import example_reducer
from kit.engine.record import Run, Step, Task
from kit.engine.schema import as_update
from kit.engine.snapshot import snapshot
from kit.engine.wiring import Node
from kit.text.names import START, join_names, suggest


def findings(run: Run) -> Iterator[Finding]:
    yield from _unknown_keys(run)
    yield from _changes_in_place(run)
    yield from _write_conflicts(run)
    yield from _duplicated_items(run)


def _unknown_keys(run: Run) -> Iterator[Finding]:
    schema = run.wiring.schema
    for task in tasks_of(run):
        for _, key, _ in task.noted("dropped"):
            yield Finding(
                "unknown_key",
                task.node,
                f"{task.node!r} wrote {key!r}, which is not a key of {schema.cls.__name__}, so the "
                f"write was dropped. {suggest(key, schema.hints)} Or add it to the state.",
            )


def _changes_in_place(run: Run) -> Iterator[Finding]:
    caught = set()
    for step in run.history:
        for task in step.tasks:
            for _, key, router in task.noted("mutated"):
                if router is None and not _is_to_blame(run, step, task, key):
                    continue
                caught.add(key)
                fix = (
                    "A router only reads: move the change to a node, or use a Command."
                    if router
                    else f"Return the change instead: {{{key!r}: ...}}."
                )
                yield Finding(
                    "state_mutated",
                    task.node,
                    f"{actor(task.node, router)} changed {key!r} in place. A key that is set in "
                    f"place is lost, and a change inside a value shows in no node's update. {fix}",
                )

    # A change deeper inside a value shows only as a state that the writes do not add up to.
    (expected,) = deque(run.replay(), maxlen=1)
    state, last = run.state, run.history[-1]
    caught.update(key for task in last.tasks if not last.applied for key in task.writes)
    for key, value in expected.items():
        if key not in caught and not _same(value, state[key]):
            ran = [run.wiring.nodes[name] for name in dict.fromkeys(run.trace or [START])]
            suspects = [node.name for node in [n for n in ran if _uses(n, key)] or ran]
            yield Finding(
                "state_mutated",
                suspects[-1],
                f"{key!r} is not what the nodes' writes add up to: {join_names(suspects, 'or')} "
                "changed something inside it. "
                f"Make a changed copy, and return that: {{{key!r}: ...}}.",
            )


def _is_to_blame(run: Run, step: Step, task: Task, key: str) -> bool:
    if task.send:
        return False  # What it changed was its payload.
    if key in task.writes and key not in run.wiring.schema.reducers:
        return False  # It also returned the key, so nothing was lost or hidden.
    # A list that one node grows also grows under the eyes of those that run beside it.
    users = [name for name in step.nodes if mentions(run.wiring.nodes[name].action, key)]
    return task.node in users or not users


def _uses(node: Node, key: str) -> bool:
    return any(mentions(action, key) for action in [node.action, *(r.choose for r in node.routers)])


def _same(one: Any, other: Any, depth: int = 30) -> bool:
    """Equal, as far as the record's copies go. Other objects were never copied, so cannot tell."""
    if one is other or depth == 0:
        return True
    if isinstance(one, (list, tuple, deque)) and type(one) is type(other):
        return len(one) == len(other) and all(map(_same, one, other, [depth - 1] * len(one)))
    mine, theirs = as_update(one), as_update(other)
    if mine is not None and theirs is not None:
        return mine.keys() == theirs.keys() and all(
            _same(mine[key], theirs[key], depth - 1) for key in mine
        )
    if isinstance(one, (str, int, float, set, type(None))):
        return type(one) is type(other) and (one == other or repr(one) == repr(other))
    return True


def _write_conflicts(run: Run) -> Iterator[Finding]:
    if run.outcome != "failed":
        return
    writers: dict[str, list[Task]] = {}
    for task in run.history[-1].tasks:
        for key in task.writes:
            writers.setdefault(key, []).append(task)
    for key, tasks in writers.items():
        nodes, value = [task.node for task in tasks], tasks[0].writes[key]
        if len(nodes) > 1 and key not in run.wiring.schema.reducers:
            who = join_names(nodes) if len(set(nodes)) > 1 else f"{len(nodes)} {nodes[0]!r} workers"
            yield Finding(
                "write_conflict",
                nodes[0],
                f"{who} wrote {key!r} in the same step, and it has no reducer to combine them. "
                f"Give each its own key, or declare it with one: {example_reducer(value)}.",
            )


def _duplicated_items(run: Run) -> Iterator[Finding]:
    reducers = run.wiring.schema.reducers
    # For each node and key: did each of its writes hand back what was there, and was that certain?
    handed_back: dict[tuple[str, str], list[bool]] = {}
    certain: dict[tuple[str, str], Task] = {}
    for before, step in zip(run.replay(), run.steps, strict=False):
        for task in step.tasks if step.applied else ():
            echoed = {note.value for note in task.noted("echoed")}
            for key in sorted(task.writes.keys() & reducers.keys() & before.keys()):
                old, new = before[key], task.writes[key]
                is_prefix = _starts_with(new, old)
                handed_back.setdefault((task.node, key), []).append(is_prefix)
                inherited = (
                    task.inner and not task.send and key in task.inner.history[0].tasks[0].writes
                )
                is_own = inherited or key in echoed or (is_prefix and len(new) > len(old))
                if is_own and _doubles(reducers[key], old):
                    certain[task.node, key] = task
    for (node, key), task in certain.items():
        if task.inner:
            message = (
                f"The subgraph {node!r} wrote back all of {key!r}, so the reducer added the "
                "items that were there a second time. Give the subgraph a key of its own, or call "
                "it from a node that returns only what is new."
            )
        elif task.noted("echoed") or all(handed_back[node, key]):
            message = (
                f"{node!r} returned what {key!r} already held, so the reducer added it a second "
                "time. Return only what is new."
            )
        else:
            continue
        yield Finding("duplicated_items", node, message)


def _starts_with(new: Any, old: Any) -> bool:
    return isinstance(new, list) and isinstance(old, list) and _same(new[: len(old)], old)


def _doubles(reducer: Any, value: Any) -> bool:
    """Does this reducer change a value by being handed it again? A union or a maximum does not."""
    try:
        return not _same(reducer(snapshot(value), snapshot(value)), value)
    except Exception:  # It takes single items, say, and so cannot have been fed the whole.
        return False
