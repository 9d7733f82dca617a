"""The rule on changes in place: who changed the state without returning the change?"""

from collections.abc import Iterator

from kit.diagnosis.finding import Finding
from kit.record.notes import ChangedArgument, ReducerChangedInPlace
from kit.record.run import Run
from kit.record.snapshot import is_same
from kit.record.steps import Step, Task
from kit.record.stored import StoredValues, peek
from kit.record.wiring import Node
from kit.text.names import join_names


def changes_in_place(run: Run) -> Iterator[Finding]:
    for number, (step, after) in enumerate(zip(run.history, run.stored_states(), strict=True)):
        by_reducer = {
            note.key: task.node for task in step.tasks for note in task.noted(ReducerChangedInPlace)
        }
        explained = set(by_reducer)
        for task in step.tasks:
            for note in task.noted(ChangedArgument):
                if note.key in by_reducer and len(step.tasks) > 1:
                    continue  # Another task's reducer may have changed it while this one ran.
                if note.router or _is_to_blame(run, step, task, note.key, after):
                    explained.add(note.key)
                    case = "router" if note.router else "node"
                    yield Finding.of(f"state_mutated.{case}", task.node, key=note.key)

        for key, since in step.in_place:
            if key in by_reducer:
                reducer = run.wiring.schema.reducers[key]
                yield Finding.of("state_mutated.reducer", by_reducer[key], reducer=reducer, key=key)
            elif key not in explained and not any(_returns(run, t, key, after) for t in step.tasks):
                yield _change_inside_a_value(run, key, run.history[since : number + 1])


def _is_to_blame(run: Run, step: Step, task: Task, key: str, after: StoredValues) -> bool:
    if task.send or _returns(run, task, key, after):  # A worker changed only its payload.
        return False
    # If one node grows a list, the nodes that run beside it see the list grow too.
    users = [name for name in step.nodes if key in run.wiring.nodes[name].code.mentions]
    return task.node in users or not users


def _returns(run: Run, task: Task, key: str, after: StoredValues) -> bool:
    """Did the task's write become the key's value? Then nothing was lost or hidden."""
    if key not in task.writes or key not in run.wiring.schema.reducers:
        return key in task.writes
    return key in after and is_same(peek(task.writes[key]), peek(after[key]))


def _change_inside_a_value(run: Run, key: str, steps: tuple[Step, ...]) -> Finding:
    """The record does not say who made this change, so name the nodes that mention the key."""
    names = dict.fromkeys(name for step in steps for name in step.nodes)
    suspects = [name for name in names if mentions(run.wiring.nodes[name], key)] or list(names)
    who = join_names(suspects, "or")
    return Finding.of("state_mutated.inside", suspects[-1], key=key, suspects=who)


def mentions(node: Node, key: str) -> bool:
    """Does the code of the node, or of one of its routers, name the key?"""
    return any(key in code.mentions for code in [node.code, *(each.code for each in node.routers)])
