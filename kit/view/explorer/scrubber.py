"""For the scrubber: who ran in each step, and how the state looked after it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from kit.engine.record import Task
from kit.engine.schema import Values
from kit.record.address import format_address
from kit.text.names import START, step_label
from kit.text.values import format_value, one_line
from kit.view.picture.nested_steps import Moment

_MOST_LINES = 12


def steps_of(moments: list[Moment]) -> list[Values]:
    """Each step holds only the keys that it wrote. The page adds them up."""
    replays: dict[int, Iterator[Values]] = {}
    steps = []
    for moment in moments:
        if moment.at == 0:
            replays[id(moment.run)] = moment.run.replay()
        steps.append(_step(moment, next(replays[id(moment.run)])))
    return steps


def _step(moment: Moment, values: Values) -> Values:
    step, schema = moment.step, moment.run.wiring.schema
    written = {key for task in step.tasks for key in task.writes} | set(step.edits or {})
    if moment.at == 0:
        state = schema.complete(values)
    else:
        state = {key: values[key] for key in schema.hints if key in written and step.applied}
    return {
        "label": moment.label,
        "within": format_address(moment.within),
        "nodes": [format_address((*moment.within, node)) for node in dict.fromkeys(step.nodes)],
        "title": _title(moment),
        "isInput": moment.at == 0,
        "applied": step.applied,
        "state": [[key, _lines(value)] for key, value in state.items()],
        "workers": _last(
            [task for task in step.tasks if task.send and task.node != START], _errand
        ),
    }


def _title(moment: Moment) -> str:
    who = step_label(moment.step.nodes) if moment.at else "the input"
    return one_line(" › ".join([*moment.within, who]), 80)


def _errand(task: Task) -> str:
    return f"{task.node} was sent {format_value(task.send and task.send.arg, 120)}"


def _lines(value: Any) -> list[str]:
    """A value on one line, or a long list or dict with one item on each."""
    line = format_value(value, 240)
    if not isinstance(value, (list, dict)) or len(line) <= 44:
        return [line]
    if isinstance(value, dict):
        return _last(
            list(value), lambda key: f"{format_value(key, 30)}: {format_value(value[key], 160)}"
        )
    return _last(range(len(value)), lambda at: f"[{at}] {format_value(value[at], 160)}")


def _last(items: Sequence[Any], line_of: Callable[[Any], str]) -> list[str]:
    lines = [line_of(item) for item in items[-_MOST_LINES:]]
    left_out = len(items) - len(lines)
    return [f"… {left_out} before these", *lines] if left_out else lines
