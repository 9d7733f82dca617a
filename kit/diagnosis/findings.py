"""`diagnose`: every finding about a graph or a run, subgraphs included."""

from collections.abc import Iterator
from dataclasses import replace

from kit.diagnosis import in_routes, in_wiring, in_writes
from kit.diagnosis.finding import Finding, Findings
from kit.diagnosis.reach import as_seen, tasks_of
from kit.engine.graph import CompiledGraph
from kit.engine.record import Run
from kit.engine.wiring import Wiring


def diagnose(subject: CompiledGraph | Run) -> Findings:
    """List what is wrong with a graph, or with a run and its graph. A correct one has nothing."""
    if not isinstance(subject, (CompiledGraph, Run)):
        raise TypeError(
            f"diagnose takes a compiled graph or a run, not a {type(subject).__name__}. "
            "Pass builder.compile() or graph.run(...)."
        )
    runs = [subject] if isinstance(subject, Run) else []
    return Findings(dict.fromkeys(_findings(subject.wiring, runs)))


def _findings(wiring: Wiring, runs: list[Run]) -> Iterator[Finding]:
    yield from in_wiring.findings(as_seen(wiring, runs), runs)
    for run in runs:
        yield from in_routes.findings(run)
        yield from in_writes.findings(run)
    for name, node in wiring.nodes.items():
        if isinstance(node.action, Wiring):
            tasks = [task for run in runs for task in tasks_of(run) if task.node == name]
            for finding in _findings(node.action, [task.inner for task in tasks if task.inner]):
                yield replace(finding, within=(name, *finding.within))
