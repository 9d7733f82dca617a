"""Apply every rule to a graph and its subgraphs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kit.diagnosis import mutation_rules, reducer_rules, route_rules, wiring_rules, write_rules
from kit.diagnosis.finding import Finding, Findings
from kit.record.run import Run
from kit.record.wiring import Wiring

_RULES_ON_A_RUN = [
    *route_rules.RULES,
    write_rules.unknown_keys,
    mutation_rules.changes_in_place,
    write_rules.write_conflicts,
    write_rules.coroutines_written,
    reducer_rules.old_values_added_again,
]


def findings_in(subject: Wiring | Run) -> Findings:
    """The findings in a wiring, or in a run and its wiring. Each is listed once."""
    wiring, runs = (subject.wiring, [subject]) if isinstance(subject, Run) else (subject, [])
    return Findings(dict.fromkeys(_apply_rules(wiring, runs)))


def _apply_rules(wiring: Wiring, runs: list[Run]) -> Iterator[Finding]:
    yield from wiring_rules.faults_in_wiring(wiring, runs)
    yield from reducer_rules.faults_in_schema(wiring.schema)
    inner_runs = defaultdict(list)
    for run in runs:
        for rule in _RULES_ON_A_RUN:
            yield from rule(run)
        for task in run.tasks:
            if task.inner:
                inner_runs[task.node].append(task.inner)
    for name, node in wiring.nodes.items():
        if node.subgraph:
            for finding in _apply_rules(node.subgraph, inner_runs[name]):
                finding = route_rules.seen_from_parent(finding, wiring)
                yield replace(finding, within=(name, *finding.within))
