"""Rules on values that stay in the state for longer than the code seems to expect."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from kit.diagnosis.agents.conversations import is_conversation
from kit.diagnosis.agents.timeline import Start, Timeline
from kit.diagnosis.finding import Finding, node_or_router
from kit.record.notes import Reads
from kit.record.snapshot import is_same
from kit.record.stored import Prefix, peek
from kit.record.wiring import Node
from kit.text.values import format_value


def values_from_earlier_turns(timeline: Timeline) -> Iterator[Finding]:
    run = timeline.run
    old = {key: value for key, value in run.before.items() if _has_content(value)}
    counting = {key for key, value in old.items() if type(value) is int}
    unwritten = set(old)
    for start in (each for each in timeline.starts if each.run is run and old):
        for key in start.writes.keys() & unwritten:
            unwritten.remove(key)
            if key in counting and (start.is_input or start.after.get(key) != old[key] + 1):
                counting.remove(key)
        for note in start.task.noted(Reads):
            for key in _keys_behind_choice(start, note):
                if key in old and not is_conversation(old[key]) and key in unwritten | counting:
                    case = "read" if key in unwritten else "counted"
                    who, value = node_or_router(start.task.node, note.router), peek(old[key])
                    # A swarm starts each turn with the agent that spoke last.
                    if not (start.is_input and run.wiring.has_node(value)):
                        values = {"who": who, "key": key, "value": format_value(value, 60)}
                        yield start.finding(f"value_from_earlier_turn.{case}", **values)


def _keys_behind_choice(start: Start, note: Reads) -> list[str]:
    """A function that copies the state reads every key. Only those that it names count."""
    node = start.run.wiring.nodes[start.task.node]
    has_choice = note.router or len(node.gotos or ()) != 1
    code = node.router(note.router).code if note.router else node.code
    return [key for key in note.values if key in code.mentions and has_choice]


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
