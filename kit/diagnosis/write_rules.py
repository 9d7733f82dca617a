"""Rules on what a run wrote to the state."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from kit.diagnosis.finding import Finding
from kit.record.as_text import type_name
from kit.record.notes import DroppedKey
from kit.record.run import Run
from kit.record.steps import Step, Task
from kit.record.stored import Prefix, peek
from kit.text.names import join_names, suggest
from kit.text.values import example_reducer


def unknown_keys(run: Run) -> Iterator[Finding]:
    schema = run.wiring.schema
    dropped = [(task.node, note.key) for task in run.tasks for note in task.noted(DroppedKey)]
    for node, key in dict.fromkeys(dropped):
        advice = suggest(key, schema.hints)
        yield Finding.of("unknown_key", node, key=key, state=schema.name, suggestion=advice)


def writers_in(step: Step) -> dict[str, list[Task]]:
    """The tasks that wrote each key."""
    writers = defaultdict(list)
    for task in step.tasks:
        for key in task.writes:
            writers[key].append(task)
    return writers


def write_conflicts(run: Run) -> Iterator[Finding]:
    if run.outcome != "failed" or run.wiring.is_partial:  # Then not every reducer is known.
        return
    for key, tasks in writers_in(run.history[-1]).items():
        nodes = [task.node for task in tasks]
        if len(nodes) > 1 and key not in run.wiring.schema.reducers:
            id = "write_conflict" if len(set(nodes)) > 1 else "write_conflict.workers"
            example = example_reducer(type_name(peek(tasks[0].writes[key])))
            values = {"writers": join_names(nodes), "count": len(nodes), "example": example}
            yield Finding.of(id, nodes[0], key=key, **values)


def coroutines_written(run: Run) -> Iterator[Finding]:
    """Find the first node that wrote a coroutine to each key. Later nodes only pass it on."""
    keys = set()
    # For each list of shared parts, how many of its parts have been searched.
    searched: dict[int, int] = defaultdict(int)
    for task in (task for step in run.steps for task in step.tasks):
        for key, value in task.writes.items():
            if type(value) is Prefix:
                start = searched[id(value.parts)]
                searched[id(value.parts)] = max(start, value.length)
                value = value.parts[start : value.length]
            if key not in keys and _holds_a_coroutine(value):
                keys.add(key)
                yield Finding.of("not_awaited.write", task.node, key=key)


def _holds_a_coroutine(value: Any, depth: int = 3) -> bool:
    if isinstance(value, (list, tuple, dict)):
        items = value.values() if isinstance(value, dict) else value
        return depth > 0 and any(_holds_a_coroutine(item, depth - 1) for item in items)
    return type_name(value) == "coroutine"
