"""Apply the rules of a graph's framework to the graph, its runs and its subgraphs."""

from collections.abc import Iterator
from dataclasses import replace

from kit.diagnosis.agents.timeline import Timeline, graphs_run_by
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
    found = list(_in_graph(rulebook, wiring, runs))
    if isinstance(subject, Run):
        timeline = Timeline(subject)
        found += [finding for rule in rulebook.on_an_agent for finding in rule(timeline)]
    first: dict[Finding, Finding] = {}  # What happened in several steps is listed once.
    for finding in found:
        first.setdefault(replace(finding, steps=()), finding)
    found = sorted(map(rulebook.judged, first.values()), key=lambda each: each.level == "notice")
    return Findings(each for each in found if notices or each.level == "finding")


def _in_graph(rulebook: Rulebook, wiring: Wiring, runs: _Runs) -> Iterator[Finding]:
    for graph_rule in () if wiring.is_partial else rulebook.on_a_graph:
        yield from graph_rule(wiring, [run for _, run in runs])
    for prefix, run in runs:
        for rule in rulebook.on_a_run:
            yield from (finding.with_steps_after(prefix) for finding in rule(run))
    for (name, inner_wiring), inner_runs in _graphs_inside(wiring, runs).items():
        for finding in _in_graph(rulebook, inner_wiring, inner_runs):
            finding = seen_from_parent(finding, wiring)
            yield replace(finding, within=(name, *finding.within))


def _graphs_inside(wiring: Wiring, runs: _Runs) -> dict[tuple[str, Wiring], _Runs]:
    """Each subgraph and each graph that was called, by its node, with its runs."""
    nodes = wiring.nodes.values()
    inside: dict[tuple[str, Wiring], _Runs] = {
        (n.name, n.subgraph): [] for n in nodes if n.subgraph
    }
    for prefix, run in runs:
        for number, step in enumerate(run.history):
            for task in step.tasks:
                for inner in graphs_run_by(task):
                    inside.setdefault((task.node, inner.wiring), [])
                    inside[task.node, inner.wiring].append((f"{prefix}{number}.", inner))
    return inside
