"""Read a thread's checkpoints, and say which tasks wrote what after each of them."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple

from langgraph.checkpoint.base import CheckpointTuple

from kit.record.stored import Values
from kit.runners.langgraph.internals import ROOT
from kit.runners.langgraph.savers import LoadedCheckpoints
from kit.text.names import join_names

_NOT_NODES = {"__input__", "__interrupt__"}


class SavedTask(NamedTuple):
    id: str
    node: str
    path: tuple[Any, ...]
    writes: list[tuple[str, Any]]  # Empty if it never ran.
    was_applied: bool = False  # Its step was completed.


class Checkpoint(NamedTuple):
    """The state before a step, and the tasks that were due."""

    config: dict[str, Any]
    source: str  # "input" starts a turn, "loop" follows a step, and "update" is an edit.
    number: int
    values: Values
    versions: dict[str, Any]  # A key's version changes when the key is written.
    tasks: list[SavedTask]
    # The writes of error handlers, `@task` functions and edits.
    other_writes: list[list[tuple[str, Any]]]


def other_wiring(difference: str) -> ValueError:
    return ValueError(
        f"This thread was saved by a graph with other wiring: {difference}. "
        "Read it with the version of the graph that wrote it."
    )


def by_namespace(saved: Iterable[CheckpointTuple]) -> dict[str, list[CheckpointTuple]]:
    """The thread's own checkpoints are under "", and each run of a subgraph has another name."""
    namespaces = defaultdict(list)
    for each in saved:
        namespaces[each.config["configurable"].get("checkpoint_ns", "")].append(each)
    return dict(namespaces)


def checkpoints_up_to(app: Any, saved: list[CheckpointTuple], last: str | None) -> list[Checkpoint]:
    """The checkpoints that led to `last`, or to the newest, in order. Other forks are left out."""
    by_id = {each.checkpoint["id"]: each for each in saved}
    chain, current = [], by_id.get(last or max(by_id))
    while current:
        chain.append(current)
        parent = current.parent_config
        current = by_id.get(parent["configurable"]["checkpoint_id"]) if parent else None

    ran = {name for each in chain[:1] for name in each.checkpoint["versions_seen"]}
    if unknown := sorted(ran - app.nodes.keys() - _NOT_NODES):
        raise other_wiring(f"it ran {join_names(unknown)}, which this graph does not have")

    # LangGraph works out the tasks. This copy reads what is loaded, and calls no node.
    reader = copy(app)
    reader.checkpointer = LoadedCheckpoints(chain)
    quiet = {"mapper": None, "cache_policy": None}
    reader.nodes = {name: node.copy(quiet) for name, node in app.nodes.items()}
    states = reader.get_state_history({"configurable": {"thread_id": "any"}})
    pairs = zip(chain, states, strict=True)
    return [_described(each, state, ROOT in app.channels) for each, state in pairs][::-1]


def _described(saved: CheckpointTuple, state: Any, has_one_value: bool) -> Checkpoint:
    writes = defaultdict(list)
    for task_id, channel, value in saved.pending_writes or ():
        writes[task_id].append((channel, value))
    tasks = [
        SavedTask(each.id, each.name, each.path, writes.pop(each.id, [])) for each in state.tasks
    ]
    return Checkpoint(
        config=dict(saved.config),
        source=saved.metadata.get("source", "loop"),
        number=saved.metadata.get("step", 0),
        values={ROOT: state.values} if has_one_value else state.values,
        versions=dict(saved.checkpoint["channel_versions"]),
        tasks=sorted(tasks, key=lambda task: task.path[:2]),
        other_writes=list(writes.values()),
    )
