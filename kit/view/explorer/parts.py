"""Make the plain data that the page needs for each optional part of an explorer."""

from collections.abc import Iterable

from kit.diagnosis.coverage import Coverage
from kit.diagnosis.finding import Finding
from kit.diagnosis.reasons import Reason, reasons, why_not
from kit.diagram.outline import Outline
from kit.record.address import format_address
from kit.record.run import Run
from kit.record.stored import Values
from kit.text.names import display_name, step_label
from kit.text.values import format_end, one_line
from kit.view.picture.nested_steps import NestedStep
from kit.view.picture.result_line import edge_text

MOST_DECISIONS = 100
MOST_BARS = 200
_MOST_SOURCE = 24  # Lines. Of a longer function, those that lead up to the return are shown.


def why(run: Run, nested_steps: list[NestedStep]) -> Values:
    """Explain each decision, and say why each node that did not run was left out."""
    made: list[Values] = []
    for position, nested in enumerate(nested_steps):
        if len(made) <= MOST_DECISIONS:
            made += [
                _decision(position, nested, each) for each in reasons(nested.run, nested.number)
            ]
    absent = []
    # For a subgraph that ran several times, its last run is explained.
    for within, each in (
        {nested.within: nested.run for nested in nested_steps} | {(): run}
    ).items():
        ran = set(each.trace)
        absent += [
            {"node": format_address((*within, name)), "sentence": why_not(each, name).sentence}
            for name in each.wiring.names
            if name not in ran
        ]
    return {"made": made[:MOST_DECISIONS], "more": len(made) > MOST_DECISIONS, "absent": absent}


def _decision(position: int, nested: NestedStep, reason: Reason) -> Values:
    """Describe one decision. `position` is the index of its step in the scrubber."""
    first = max(0, (reason.line or 0) + 3 - _MOST_SOURCE)
    return {
        "position": position,
        "label": nested.label,
        "node": format_address((*nested.within, reason.node)),
        "by": reason.by,
        "sentence": one_line(reason.sentence, 400),
        "notTaken": [display_name(node) for node in reason.not_taken],
        "reads": [[str(key), format_end(value, 140)] for key, value in reason.reads.items()],
        "source": [
            one_line(line.expandtabs(4), 160) for line in reason.source[first:][:_MOST_SOURCE]
        ],
        "line": None if reason.line is None else reason.line - first,
        "conditions": reason.conditions,
    }


def findings(found: Iterable[Finding]) -> list[Values]:
    """Describe each finding, with the full address of its node."""
    return [
        {
            "code": each.code,
            "node": format_address((*each.within, each.node)),
            "message": each.message,
        }
        for each in found
    ]


def edges(coverage: Coverage, outline: Outline) -> Values:
    """Count the edges that the runs have taken, and list those that are left."""
    ids = {arrow.edge: arrow.id for arrow in outline.arrows if not arrow.within}
    left = [{"id": ids[edge], "text": edge_text(edge)} for edge in coverage.left]
    return {"text": str(coverage), "found": len(coverage.found), "left": left}


def timeline(run: Run, nested_steps: list[NestedStep]) -> Values:
    """Give each node a row of time bars, and more rows if it ran several times in one step."""
    rows: dict[tuple[str, int], list[Values]] = {}
    tasks = [
        (nested, task) for nested in nested_steps if nested.number for task in nested.step.tasks
    ]
    for nested, task in tasks[:MOST_BARS]:
        node = format_address((*nested.within, task.node))
        lane = 0
        while any(bar["label"] == nested.label for bar in rows.get((node, lane), [])):
            lane += 1
        bar = {"label": nested.label, "began": task.began, "ended": task.ended}
        rows.setdefault((node, lane), []).append(bar | {"failed": bool(task.error)})
    return {
        "rows": [{"node": node, "bars": bars} for (node, _), bars in rows.items()],
        "total": run.history[-1].ended,
        "work": sum(task.ended - task.began for _, task in tasks if not task.inner),
        "leftOut": max(0, len(tasks) - MOST_BARS),
    }


def predict(run: Run) -> list[list[str]]:
    """List the nodes of each step, which is the answer to a prediction."""
    return [list(dict.fromkeys(step.nodes)) for step in run.steps]


def fork(run: Run) -> Values:
    """List the steps from which a run can be forked, and the keys that can be set."""
    steps = [
        f"{at}: {one_line(step_label(dict.fromkeys(step.nodes)), 40) if at else 'the input'}"
        for at, step in enumerate(run.history)
        if step.applied
    ]
    return {"steps": steps, "keys": [key for key in run.wiring.schema.hints if key[:1] != "_"]}
