"""Make the plain data that the page needs for the smaller parts of an explorer."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping

from kit.diagnosis.finding import Finding
from kit.diagram.outline import Box, Outline, Taken, walk
from kit.record.address import Address, format_address
from kit.record.run import Fact, Run
from kit.record.steps import Task
from kit.record.stored import Values, peek
from kit.text.names import join_items, step_label
from kit.text.translation import tr, tr_later, tr_plural
from kit.text.values import one_line
from kit.view.page.value_table import is_conversation
from kit.view.picture.highlights import drawn_place
from kit.view.picture.nested_steps import NestedStep, flatten_steps
from kit.view.picture.result_line import edge_text

MOST_BARS = 200

_NEEDED_FOR_FINDINGS: dict[Fact, str] = {
    "steps": tr_later("the steps"),
    "answers": tr_later("what routers returned"),
    "dropped_keys": tr_later("writes to unknown keys"),
    "changes_in_place": tr_later("changes in place"),
}


def not_stored(run: Run) -> dict[str, str]:
    """For each part that needs a fact which this record lacks, a sentence that says so."""
    notes = {}
    tasks = (task for nested in flatten_steps(run) for task in nested.step.tasks)
    if "reads" not in run.observed and any(task.decisions for task in tasks):
        notes["why"] = tr(
            "What each decision read, and the line that returned, were not stored. "
            "A run from observe(graph, input) has them."
        )
    if "steps" not in run.observed:
        notes["why"] = tr("The decisions of this run were not stored.")
        notes["steps"] = tr("The earlier steps of this run were not stored.")
    if "times" not in run.observed:
        notes["timeline"] = tr("The times of this run were not stored.")
    lacking = [tr(text) for fact, text in _NEEDED_FOR_FINDINGS.items() if fact not in run.observed]
    if lacking and not run.wiring.schema.result_key:  # These faults need a state with keys.
        notes["findings"] = tr(
            "Not stored, and so not checked: {facts}.", facts=join_items(lacking)
        )
    return notes


def findings(found: Iterable[Finding], ids: Mapping[Address, str]) -> list[Values]:
    """Describe each finding, with the full address of its node."""
    return [
        {
            "code": each.code,
            "level": each.level,
            "id": ids.get(drawn_place(each, ids)),
            "node": each.place,
            "step": each.step,
            "message": each.message,
        }
        for each in found
    ]


def edges(declared: Outline, drawn: Outline, taken: Iterable[Taken]) -> Values:
    """Count the declared edges that were taken, in subgraphs too, and list those that are left."""
    found = set(taken)
    ids = {(arrow.within, arrow.edge): arrow.id for arrow in drawn.edges}
    left = [
        {"id": ids[each.within, each.edge], "text": _in_subgraph(each.within, edge_text(each.edge))}
        for each in declared.edges
        if (each.within, each.edge) not in found
    ]
    count = len(declared.edges) - len(left)
    shapes = (part.node if isinstance(part, Box) else part for part in walk(declared.members))
    return {
        "text": tr_plural(
            "{found} of {count} edge", "{found} of {count} edges", len(declared.edges), found=count
        ),
        "found": count,
        "left": left,
        "mayHaveMore": any(shape and shape.is_open for shape in shapes),
    }


def _in_subgraph(within: Address, text: str) -> str:
    return f"{format_address(within)}: {text}" if within else text


def timeline(nested_steps: list[NestedStep], ids: Mapping[Address, str]) -> Values | None:
    """Give each node a row of time bars, and more rows if it ran several times in one step."""
    run = nested_steps[-1].run
    if "times" not in run.observed:
        return None
    rows: dict[tuple[Address, int], list[Values]] = {}
    tasks = [
        (nested, task) for nested in nested_steps if nested.number for task in nested.step.tasks
    ]
    for nested, task in tasks[:MOST_BARS]:
        node = (*nested.within, task.node)
        lane = 0
        while any(bar["label"] == nested.label for bar in rows.get((node, lane), [])):
            lane += 1
        rows.setdefault((node, lane), []).extend(_bar(nested.label, each) for each in task.attempts)
    return {
        "rows": [
            {"id": ids[node], "node": format_address(node), "bars": bars}
            for (node, _), bars in rows.items()
        ],
        "tookTurns": sys.platform == "emscripten"
        and any(len(n.step.tasks) > 1 for n in nested_steps),
        "total": run.history[-1].ended,
        "work": sum(
            each.ended - each.began for _, task in tasks if not task.inner for each in task.attempts
        ),
        "leftOut": max(0, len(tasks) - MOST_BARS),
    }


def _bar(label: str, attempt: Task) -> Values:
    failed = bool(attempt.failure and not attempt.failure.router)
    began, ended = round(attempt.began, 6), round(attempt.ended, 6)
    return {"label": label, "began": began, "ended": ended, "failed": failed}


def predict(run: Run, ids: Mapping[Address, str], declared: Outline, drawn: Outline) -> Values:
    """Give the path that ran, the address of each shape, and the arrows that would give it away."""
    known = {(arrow.within, arrow.edge) for arrow in declared.edges}
    return {
        "path": _path_of(run),
        "addresses": {shape: address for address, shape in ids.items()},
        "undeclared": [each.id for each in drawn.edges if (each.within, each.edge) not in known],
    }


def _path_of(run: Run) -> list[list[Values]]:
    """The tasks of each step. Workers of one node that have no inner run are only counted."""
    steps = (Counter((task.node, task.inner) for task in step.tasks) for step in run.steps)
    return [
        [
            {"node": node, "count": count, "path": inner and _path_of(inner)}
            for (node, inner), count in tasks.items()
        ]
        for tasks in steps
    ]


def fork(run: Run) -> Values:
    """List the steps from which a run can be forked, and the keys that can be set."""
    steps = [
        f"{at}: {one_line(step_label(dict.fromkeys(step.nodes)), 40) if at else tr('the input')}"
        for at, step in enumerate(run.history)
        if step.applied
    ]
    hints = {key: str(hint) for key, hint in run.wiring.schema.hints.items() if key[:1] != "_"}
    return {"steps": steps, "keys": list(hints), "hints": hints, "chats": chat_keys(run)}


def chat_keys(run: Run) -> list[str]:
    """The keys that hold a conversation. A text that a fork gives one is added as a message."""
    schema = run.wiring.schema
    return [
        key
        for key in schema.hints
        if is_conversation(peek(run.last_state.get(key)))
        or "add_messages" in schema.reducers.get(key, "")
        or (key == "messages" and key in schema.reducers)
    ]
