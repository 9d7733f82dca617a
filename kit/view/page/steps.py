"""Make the data for the scrubber, the slider that moves through the steps of a run."""

from collections.abc import Iterator, Mapping
from typing import Any

from kit.record.address import Address
from kit.record.run import Run
from kit.record.snapshot import is_same
from kit.record.steps import Step
from kit.record.stored import Values, peek
from kit.text.names import START, display_name, step_label
from kit.text.translation import tr
from kit.text.values import one_line
from kit.view.page.value_table import MISSING, ValueTable
from kit.view.picture.nested_steps import NestedStep

_MOST_WORKERS = 12
_UNKNOWN: Any = object()

Changes = dict[str, tuple[Any, Any]]  # The stored value of some keys, before and after a step.


def scrubber_steps(
    nested_steps: list[NestedStep], ids: Mapping[Address, str], table: ValueTable
) -> list[Values]:
    """Describe each step, with only the keys that it changed. The page adds up the state."""
    runs: dict[Address, tuple[int, Iterator[Changes]]] = {}
    steps = []
    for position, nested in enumerate(nested_steps):
        if nested.number == 0:
            runs[nested.within] = position, _changes_as_nodes_see_them(nested.run)
        first, changes = runs[nested.within]
        step = nested.step
        sends = [task.send for task in step.tasks if task.send and task.node != START]
        steps.append(
            {
                "label": nested.label,
                "first": first,  # The position of step 0 of the same run.
                "nodes": [ids[(*nested.within, node)] for node in dict.fromkeys(step.nodes)],
                "title": _title(nested),
                "applied": step.applied,
                "state": [_describe_key(nested, *each, table) for each in next(changes).items()],
                "workers": [
                    [each.node, table.describe(each.arg)] for each in sends[:_MOST_WORKERS]
                ],
                "unapplied": [] if step.applied else _unapplied(step, table),
                "moreWorkers": max(0, len(sends) - _MOST_WORKERS),
            }
        )
    return steps


def _unapplied(step: Step, table: ValueTable) -> list[list[Any]]:
    """What the nodes had returned when the run stopped in their step."""
    tasks = [task for task in step.tasks if task.writes][:_MOST_WORKERS]
    return [[display_name(task.node), table.describe_keys(task.update)] for task in tasks]


def _changes_as_nodes_see_them(run: Run) -> Iterator[Changes]:
    """For each step, the keys that it wrote or changed, with defaults and after validation."""
    before: Values = {}
    validated: Values = {}
    for number, (step, stored) in enumerate(zip(run.history, run.stored_states(), strict=True)):
        validated = (step.validated or {}) if step.applied else validated
        state = run.defaults | stored | validated
        state |= dict.fromkeys(run.unknown_after(number), _UNKNOWN)
        written = _written_keys(step)
        yield {
            key: (before.get(key, MISSING), state[key])
            for key in dict.fromkeys([*run.wiring.schema.hints, *state])
            if key in state
            and (key in written or key not in before or not _is_unchanged(before[key], state[key]))
        }
        before = state


def _written_keys(step: Step) -> set[str]:
    return {key for task in step.tasks for key in task.writes if step.applied}.union(
        step.edits or ()
    )


def _is_unchanged(old: Any, new: Any) -> bool:
    return old is new or is_same(peek(old), peek(new))


def _describe_key(
    nested: NestedStep, key: str, change: tuple[Any, Any], table: ValueTable
) -> list[Any]:
    """Return a key, its value (None if that is not known) and how this step changed it."""
    (old, new), step = change, nested.step
    if new is _UNKNOWN:
        return [key, None, ""]
    value = table.describe(peek(new), MISSING if old is _UNKNOWN else peek(old))
    if any(each.key == key for each in step.in_place):
        return [key, value, tr("changed in place")]
    if key in (step.edits or ()):
        return [key, value, tr("edited")]
    if nested.number and old is MISSING:
        value["new"] = [at for at, row in enumerate(value["rows"]) if row[1] is not None]
    return [key, value, tr("written") if nested.number else ""]


def _title(nested: NestedStep) -> str:
    first = tr("the input") if "steps" in nested.run.observed else tr("the saved state")
    who = step_label(nested.step.nodes) if nested.number else first
    return one_line(" › ".join([*nested.within, who]), 80)
