"""Noticing that a node changed the state in place, without the cost of a copy.

This sees a key that was set or removed, and a container that grew or shrank. A deeper change
shows afterwards, as a gap between `Run.replay()` and the final state.
"""

from typing import Any

from kit.engine.schema import as_update

CONTAINERS = {list, dict, set}


def marks_of(state: Any) -> dict[str, object]:
    """Which object each key holds, and the size of each container."""
    fields = state if isinstance(state, dict) else as_update(state) or {}
    marks: dict[str, object] = {}
    for key in fields:
        value = fields[key]
        marks[key] = (id(value), len(value)) if type(value) in CONTAINERS else id(value)
    return marks


def changed(before: dict[str, object], after: dict[str, object]) -> list[str]:
    return [key for key in before | after if before.get(key) != after.get(key)]
