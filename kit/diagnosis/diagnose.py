"""Apply the rules of a graph's framework to the graph, its runs and its subgraphs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kit.diagnosis.finding import Finding, Findings
from kit.diagnosis.route_rules import seen_from_parent
from kit.diagnosis.rulebooks import RULEBOOKS, Rulebook
from kit.record.run import Run
from kit.record.wiring import Wiring

# Each run of one graph, with the start of its steps' labels: "3." if it ran within step 3.
_Runs = list[tuple[str, Run]]


def findings_in(subject: Wiring | Run, notices: bool = False) -> Findings:
    """The findings in a wiring, or in a run and its wiring. Any notices come after them."""
    wiring, runs = (subject.wiring, [("", subject)]) if isinstance(subject, Run) else (subject, [])
    rulebook = RULEBOOKS.get(wiring.framework, Rulebook())
    first: dict[Finding, Finding] = {}  # What happened in several steps is listed once.
    for finding in _apply(rulebook, wiring, runs):
        first.setdefault(replace(finding, steps=()), finding)
    found = sorted(map(rulebook.judged, first.values()), key=lambda each: each.level == "notice")
    return Findings(each for each in found if notices or each.level == "finding")


def _apply(rulebook: Rulebook, wiring: Wiring, runs: _Runs) -> Iterator[Finding]:
    for graph_rule in rulebook.on_a_graph:
        yield from graph_rule(wiring, [run for _, run in runs])
    inner_runs: dict[str, _Runs] = defaultdict(list)
    for prefix, run in runs:
        for rule in rulebook.on_a_run:
            yield from (finding.with_steps_after(prefix) for finding in rule(run))
        for number, step in enumerate(run.history):
            for task in step.tasks:
                if task.inner:
                    inner_runs[task.node].append((f"{prefix}{number}.", task.inner))
    for name, node in wiring.nodes.items():
        if node.subgraph:
            for finding in _apply(rulebook, node.subgraph, inner_runs[name]):
                finding = seen_from_parent(finding, wiring)
                yield replace(finding, within=(name, *finding.within))
