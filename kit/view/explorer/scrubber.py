"""Make the data for the scrubber, the slider that moves through the steps of a run."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from kit.engine.record import Task
from kit.engine.schema import Values
from kit.record.address import format_address
from kit.text.names import START, step_label
from kit.text.values import format_value, one_line
from kit.view.picture.nested_steps import NestedStep

_MOST_LINES = 12


def scrubber_steps(nested_steps: list[NestedStep]) -> list[Values]:
    """Describe each step, with only the keys that it wrote. The page adds up the state."""
    replays: dict[int, Iterator[Values]] = {}
    steps = []
    for nested in nested_steps:
        if nested.number == 0:
            replays[id(nested.run)] = nested.run.replay()
        steps.append(_step_data(nested, next(replays[id(nested.run)])))
    return steps


def _step_data(nested: NestedStep, values: Values) -> Values:
    """Describe one step. `values` is the state after it."""
    step, schema = nested.step, nested.run.wiring.schema
    written = {key for task in step.tasks for key in task.writes} | set(step.edits or {})
    if nested.number == 0:
        state = schema.complete(values)
    else:
        state = {key: values[key] for key in schema.hints if key in written and step.applied}
    return {
        "label": nested.label,
        "within": format_address(nested.within),
        "nodes": [format_address((*nested.within, node)) for node in dict.fromkeys(step.nodes)],
        "title": _title(nested),
        "isInput": nested.number == 0,
        "applied": step.applied,
        "state": [[key, _value_lines(value)] for key, value in state.items()],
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
