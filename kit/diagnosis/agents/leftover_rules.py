"""Rules on values that stay in the state for longer than the code seems to expect."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from kit.diagnosis.agents.conversations import is_conversation
from kit.diagnosis.agents.timeline import Start, Timeline
from kit.diagnosis.finding import Finding
from kit.record.notes import Reads
from kit.record.snapshot import is_same
from kit.record.stored import Prefix, peek
from kit.record.wiring import Node
from kit.text.values import format_value


def values_from_earlier_turns(timeline: Timeline) -> Iterator[Finding]:
    run = timeline.run
    old = {k: v for k, v in run.before.items() if _has_content(v) and not is_conversation(v)}
    cases = dict.fromkeys(old, "read")  # For each key that still depends on an earlier turn.
    for start in (each for each in timeline.starts if each.run is run and old):
        for key in start.writes.keys() & cases.keys():
            if _counts_on(start, key):
                cases[key] = "counted"
            else:
                del cases[key]
        # LangGraph empties some kinds of key by itself.
        cases = {key: case for key, case in cases.items() if start.after.get(key) is not None}
        for router, key in _keys_behind_choices(start):
            # A swarm starts each turn with the agent that spoke last.
            if key in cases and not (start.is_input and run.wiring.has_node(old[key])):
                id, value = f"value_from_earlier_turn.{cases[key]}", peek(old[key])
                yield start.finding(id, key=key, value=format_value(value, 60)).by(router)


def _counts_on(start: Start, key: str) -> bool:
    old, new = start.before.get(key), start.after.get(key)
    return type(old) is int and type(new) is int and new == old + 1 and not start.is_input


def _keys_behind_choices(start: Start) -> Iterator[tuple[str | None, str]]:
    """Each key that a router, or a node that chose a goto, both read and names in its code."""
    wiring = start.run.wiring
    node, reads = wiring.nodes[start.task.node], start.task.noted(Reads)
    for note in reads:
        code = node.router(note.router).code if note.router else node.code
        if note.router or len(node.gotos or ()) != 1:
            yield from ((note.router, key) for key in note.values if key in code.mentions)
    # A thread stores no reads. But a router only reads, so the keys that it names will do.
    for router in node.routers if not reads and start.task.decisions else ():
        answers = {*wiring.nodes, *router.paths}
        yield from ((router.name, key) for key in sorted(router.code.mentions - answers))


def ignored_clearings(timeline: Timeline) -> Iterator[Finding]:
    """An empty write often means "nothing to add". So it counts only where it seems to reset."""
    times_run = Counter((start.run, start.task.node) for start in timeline.starts)
    written = set()
    for start in timeline.starts:
        nodes, reducers = start.run.wiring.nodes, start.run.wiring.schema.reducers
        for key, value in start.writes.items():
            is_first = not start.within and key not in written
            written.update([key] * is_first)
            old = start.before.get(key)
            if key not in reducers or not _is_empty(value) or not _has_content(old):
                continue
            if is_conversation(old):
                seems_to_reset = _only_empties(start, nodes[start.task.node])
            else:
                deciders = (name for name, node in nodes.items() if _decides_on(node, key))
                is_in_loop = any(times_run[start.run, name] > 1 for name in deciders)
                seems_to_reset = is_in_loop or (is_first and start.number <= 1)
            if seems_to_reset and is_same(peek(start.after.get(key)), peek(old)):
                case = "input" if start.is_input else "node"
                values = {"key": key, "empty": repr(value), "reducer": reducers[key]}
                yield start.finding(f"clear_ignored.{case}", **values)


def _only_empties(start: Start, node: Node) -> bool:
    """Is this write all that the node ever does?"""
    returns = sum(line.lstrip().startswith("return") for line in node.code.lines)
    does_more = len(start.writes) > 1 or start.task.calls or start.gotos
    return not start.is_input and not does_more and returns <= 1


def _decides_on(node: Node, key: str) -> bool:
    codes = [router.code for router in node.routers] + [node.code] * (node.gotos is not None)
    return any(key in code.mentions for code in codes)


def _is_empty(value: Any) -> bool:
    return type(value) in (list, tuple, dict, set, str, int) and not value


def _has_content(stored: Any) -> bool:
    return type(stored) is Prefix or not (stored is None or stored is False or _is_empty(stored))
