"""What changed between two checkpoints, where the writes that did it are not stored."""

from kit.record.snapshot import is_same
from kit.record.steps import Task
from kit.record.stored import StoredValues, peek
from kit.record.wiring import Wiring
from kit.runners.langgraph.threads.checkpoint import Checkpoint
from kit.runners.langgraph.threads.tasks import tasks_after
from kit.runners.langgraph.threads.ways import Target, can_reach, targets_in, ways_to


def changed(
    old: StoredValues, new: StoredValues, before: Checkpoint, after: Checkpoint
) -> StoredValues:
    """The new value of each key that was written to, or changed in place."""
    return {
        key: value
        for key, value in new.items()
        if key not in old
        or value is not old[key]
        or after.versions.get(key) != before.versions.get(key)
    }


def as_writes(changes: StoredValues, old: StoredValues) -> StoredValues:
    """The writes that make these changes. For a list that grew, that is its new items."""
    writes = dict(changes)
    for key, stored in changes.items():
        start, whole = peek(old.get(key)), peek(stored)
        if type(start) is type(whole) is list and is_same(start, whole[: len(start)]):
            writes[key] = whole[len(start) :]
    return writes


def routed_again(task: Task, before: Checkpoint, edited: Checkpoint, wiring: Wiring) -> Task:
    """`update_state` acts in the name of a node, and asks that node's routers again.

    The name is not stored. So the task gets the new edges only if no other node can have them.
    """
    if not task.decisions or edited.source != "update" or edited.parent is not before:
        return task
    due = tasks_after(before)
    # An edit in the name of a node that is due is stored as the output of that node's task.
    names = [each.node for each in due if each.output and len(before.children) == 1]
    names = names or [*wiring.nodes.keys() - {each.node for each in due} | {task.node}]
    targets = targets_in(edited.signals_since(before))
    if [name for name in names if _leads_to(targets, name, wiring)] != [task.node]:
        return task
    ways = ways_to(targets, wiring.nodes[task.node], wiring)
    return task._replace(edges=ways.edges, decisions=ways.decisions)


def _leads_to(targets: tuple[Target, ...], name: str, wiring: Wiring) -> bool:
    """Can the node's edges and routers, without a `goto`, lead to exactly these targets?"""
    node = wiring.nodes.get(name)
    if node is None or not can_reach(targets, node, wiring):
        return False
    return all(each.router and each.edges for each in ways_to(targets, node, wiring).decisions)
