"""Make the data for the scrubber, the slider that moves through the steps of a run."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from kit.record.address import format_address
from kit.record.run import Run
from kit.record.snapshot import is_same
from kit.record.steps import Task
from kit.record.stored import AsText, StoredValues, Values, peek
from kit.text.names import START, step_label
from kit.text.values import format_value, one_line
from kit.view.picture.nested_steps import NestedStep

_MOST_LINES = 12
_UNKNOWN = AsText("unknown", "(not known: it was changed in place)")


def scrubber_steps(nested_steps: list[NestedStep]) -> list[Values]:
    """Describe each step, with only the keys that it changed. The page adds up the state."""
    changes: dict[int, Iterator[StoredValues]] = {}
    steps = []
    for nested in nested_steps:
        if nested.number == 0:
            changes[id(nested.run)] = _changes_as_nodes_see_them(nested.run)
        steps.append(_step_data(nested, next(changes[id(nested.run)])))
    return steps


def _changes_as_nodes_see_them(run: Run) -> Iterator[StoredValues]:
    """For each step, the keys that it wrote or changed, with defaults and after validation."""
    before: StoredValues = {}
    validated: StoredValues = {}
    for number, (step, stored) in enumerate(zip(run.history, run.stored_states(), strict=True)):
        validated = (step.validated or {}) if step.applied else validated
        state = run.defaults | stored | validated
        state |= dict.fromkeys(run.unknown_after(number), _UNKNOWN)
        written = {key for task in step.tasks for key in task.writes if step.applied}
        written.update(step.edits or ())
        yield {
            key: state[key]
            for key in dict.fromkeys([*run.wiring.schema.hints, *state])
            if key in state
            and (key in written or key not in before or not _is_unchanged(before[key], state[key]))
        }
        before = state


def _is_unchanged(old: Any, new: Any) -> bool:
    return old is new or is_same(peek(old), peek(new))


def _step_data(nested: NestedStep, state: StoredValues) -> Values:
    """Describe one step. `state` holds the keys that it changed."""
    step = nested.step
    return {
        "label": nested.label,
        "within": format_address(nested.within),
        "nodes": [format_address((*nested.within, node)) for node in dict.fromkeys(step.nodes)],
        "title": _title(nested),
        "isInput": nested.number == 0,
        "applied": step.applied,
        "state": [[key, _value_lines(peek(value))] for key, value in state.items()],
        "inPlace": [change.key for change in step.in_place],
        "workers": _last_lines(
            [task for task in step.tasks if task.send and task.node != START], _describe_send
        ),
    }


def _title(nested: NestedStep) -> str:
    who = step_label(nested.step.nodes) if nested.number else "the input"
    return one_line(" › ".join([*nested.within, who]), 80)


def _describe_send(task: Task) -> str:
    return f"{task.node} was sent {format_value(task.send and task.send.arg, 120)}"


def _value_lines(value: Any) -> list[str]:
    """Write a value on one line, or a long list or dict with one item on each line."""
    line = format_value(value, 240)
    if not isinstance(value, (list, dict)) or len(line) <= 44:
        return [line]
    if isinstance(value, dict):
        return _last_lines(
            list(value), lambda key: f"{format_value(key, 30)}: {format_value(value[key], 160)}"
        )
    return _last_lines(range(len(value)), lambda at: f"[{at}] {format_value(value[at], 160)}")


def _last_lines(items: Sequence[Any], line_of: Callable[[Any], str]) -> list[str]:
    """Write a line for each of the last few items, and say how many were left out."""
    lines = [line_of(item) for item in items[-_MOST_LINES:]]
    left_out = len(items) - len(lines)
    return [f"… {left_out} before these", *lines] if left_out else lines
