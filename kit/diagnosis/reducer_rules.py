"""Rules on reducers. No reducer is called: the record shows what each one did."""

from collections import defaultdict
from collections.abc import Iterator, Sized
from functools import reduce
from itertools import pairwise
from operator import add
from typing import Any

from kit.diagnosis.finding import Finding
from kit.diagnosis.mutation_rules import mentions
from kit.diagnosis.totals import may_read, writes_a_total
from kit.diagnosis.write_rules import writers_in
from kit.record.notes import ReturnedUnchanged
from kit.record.run import Run
from kit.record.snapshot import is_same
from kit.record.steps import Step, Task
from kit.record.stored import Prefix, peek
from kit.record.wiring import Wiring
from kit.text.messages import is_message
from kit.text.names import START
from kit.text.values import format_value

_PLAIN_ADDERS = ("add", "iadd", "concat", "iconcat")  # From the module `operator`.


def faults_in_schema(wiring: Wiring, runs: list[Run]) -> Iterator[Finding]:
    schema = wiring.schema
    for key, reducer, place in schema.ignored_reducers:
        yield Finding.of(f"reducer_ignored.{place}", START, key=key, reducer=reducer)
    for key, default in schema.ignored_defaults.items():
        yield Finding.of("default_ignored", START, key=key, default=default)


def old_values_added_again(run: Run) -> Iterator[Finding]:
    """Find the nodes that gave a reducer what the state already held, which it then added."""
    reducers = run.wiring.schema.reducers
    findings: dict[tuple[str, str], Finding] = {}
    # A write may start with the old items by chance. So it is reported only if all of the node's
    # writes to that key do, and if its code can have read them.
    unsure: dict[tuple[str, str], Finding] = {}
    always_starts_with_old: dict[tuple[str, str], bool] = defaultdict(lambda: True)

    states = pairwise(run.stored_states() if reducers else ())
    for (before, after), step in zip(states, run.steps, strict=False):
        for key, tasks in writers_in(step).items() if step.applied else ():
            if key not in reducers or key not in before or key in (step.edits or ()):
                continue
            old, suspects = before[key], []
            for task in tasks:
                new, place = task.writes[key], (task.node, key)
                starts_with_old = _kind(old) in (list, tuple) and _starts_with(new, old)
                always_starts_with_old[place] &= starts_with_old
                if case := _known_to_return_old(task, key, old):
                    suspects.append((task.node, f"duplicated_items.{case}", findings))
                elif starts_with_old and _length(new) > _length(old):
                    suspects.append((task.node, "duplicated_items.node", unsure))
                elif place not in findings and _writes_a_total(run, task, key, old):
                    suspects.append((task.node, "added_twice", findings))
            if suspects and _was_added(step, key, old, after[key]):
                for node, id, found in suspects:
                    found[node, key] = _finding(id, node, key, old, after[key], reducers[key])
    yield from findings.values()
    for (node, key), finding in unsure.items():
        if always_starts_with_old[node, key] and may_read(run.wiring.nodes[node].code, key):
            yield finding


def items_sent_back(run: Run) -> Iterator[Finding]:
    """Find the workers that were each sent one item of a list, and added that item to it again."""
    states = pairwise(run.stored_states() if any(task.send for task in run.tasks) else ())
    for (before, after), (earlier, step) in zip(states, pairwise(run.history), strict=False):
        for key, tasks in writers_in(step).items() if step.applied else ():
            old = before.get(key)
            if (
                _kind(old) is list
                and all(task.send for task in tasks)
                and _is_read_by_a_sender(run, earlier, key)
                and _are_the_sent_items(tasks, key, peek(old))
                and _was_added(step, key, old, after[key])
            ):
                yield Finding.of("duplicated_items.workers", tasks[0].node, key=key)


def _is_read_by_a_sender(run: Run, step: Step, key: str) -> bool:
    """If the items came from another key, this one may rightly list each visit to them."""
    senders = {task.node for task in step.tasks if any(e.kind == "send" for e in task.edges)}
    return any(mentions(run.wiring.nodes[name], key) for name in senders)


def _are_the_sent_items(workers: list[Task], key: str, old: list[Any]) -> bool:
    """Did each worker return just one item, which came in its payload, in the list's own order?"""
    rest = iter(old)
    for task in workers:
        new, payload = peek(task.writes[key]), task.send and task.send.arg
        sent = [payload, *(payload.values() if isinstance(payload, dict) else ())]
        if not isinstance(new, list) or len(new) != 1:
            return False
        if not all(any(is_same(new[0], item) for item in items) for items in (sent, rest)):
            return False
    return True


def _finding(id: str, node: str, key: str, old: Any, result: Any, reducer: str) -> Finding:
    if id == "added_twice":
        old, result = format_value(peek(old), 30), format_value(peek(result), 30)
        return Finding.of(id, node, key=key, old=old, result=result)
    # A reducer of the user's own may take writes that `add_messages` refuses.
    if reducer in _PLAIN_ADDERS and _kind(old) is list and is_message(peek(old)[0]):
        id += "_messages"
    return Finding.of(id, node, key=key)


def _known_to_return_old(task: Task, key: str, old: Any) -> str | None:
    if task.inner and key in (given := task.inner.history[0].tasks[0].writes):
        new = task.writes[key]
        if task.send and not is_same(peek(given[key]), peek(old)):
            return None
        if isinstance(old, int | float):  # A number holds the old one if the subgraph added to it.
            holds_old = new == old or key in task.inner.wiring.schema.reducers
        else:
            holds_old = _starts_with(new, old)
        return "subgraph" if holds_old else None
    return "node" if any(note.key == key for note in task.noted(ReturnedUnchanged)) else None


def _writes_a_total(run: Run, task: Task, key: str, old: Any) -> bool:
    if _kind(old) not in (int, float, str) or task.send:
        return False
    return writes_a_total(run.wiring.nodes[task.node].code, key)


def _was_added(step: Step, key: str, old: Any, result: Any) -> bool:
    """Did the reducer keep a non-empty old value and add each write? A union or `max` does not."""
    writes = [task.writes[key] for task in step.tasks if key in task.writes]
    if all(isinstance(each, (int, float)) for each in [old, *writes]):
        return bool(old and result == reduce(add, writes, old) and result != old)
    if len(writes) == 1 and is_same(peek(writes[0]), peek(old)):
        return bool(_length(old)) and not is_same(peek(result), peek(old))
    return bool(_length(old)) and _length(result) >= sum(map(_length, [old, *writes]))


def _starts_with(new: Any, old: Any) -> bool:
    if _length(new) < _length(old):
        return False
    new, old = peek(new), peek(old)
    if isinstance(new, dict) and isinstance(old, dict):
        return new.keys() >= old.keys()
    is_sequence = isinstance(new, list | tuple | str) and type(new) is type(old)
    return is_sequence and is_same(new[: len(old)], old)


def _kind(stored: Any) -> type:
    return stored.kind if type(stored) is Prefix else type(stored)


def _length(stored: Any) -> int:
    if type(stored) is Prefix:
        return len(peek(stored)) if stored.kind is str else stored.length
    return len(stored) if isinstance(stored, Sized) else 0
