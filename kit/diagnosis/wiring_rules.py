"""Rules on a graph's nodes and edges. They need no run, but runs can show more edges."""

from collections.abc import Iterator

from kit.diagnosis.finding import Finding
from kit.diagnosis.reachability import loops, reachable, with_edges_seen
from kit.record.notes import UnknownDestination
from kit.record.run import Run
from kit.record.wiring import Node, Wiring
from kit.text.names import END, START, join_names


def faults_in_wiring(declared: Wiring, runs: list[Run]) -> Iterator[Finding]:
    wiring = with_edges_seen(declared, runs)
    yield from _unreachable_nodes(wiring, runs)
    yield from _dead_ends(wiring)
    yield from _loops_without_exit(wiring, runs)
    yield from _two_ways_out(wiring, runs)


def _unreachable_nodes(wiring: Wiring, runs: list[Run]) -> Iterator[Finding]:
    # The caller can also jump to a node, with a Command as the input.
    reached = reachable(wiring.edges, {START, *(name for run in runs for name in run.trace)})
    if not any(wiring.nodes[name].is_open for name in reached - {END}):
        unreached = (name for name in wiring.names if name not in reached)
        yield from (Finding("unreachable_node", name) for name in unreached)


def _dead_ends(wiring: Wiring) -> Iterator[Finding]:
    for name, node in wiring.nodes.items():
        if not node.is_open and not any(node.ways_out):
            yield Finding("dead_end", name)


def _loops_without_exit(wiring: Wiring, runs: list[Run]) -> Iterator[Finding]:
    steps = (step for run in runs for step in run.steps if step.applied)
    stopped = {task.node for step in steps for task in step.tasks if not task.edges}
    # An edge out of a loop does not end the loop, unless one of its nodes can choose.
    cannot_choose = {
        name for name, node in wiring.nodes.items() if not node.routers and node.gotos is None
    }
    edges = tuple(wiring.edges)
    for loop in loops(edges):
        nodes = [wiring.nodes[name] for name in loop]
        targets = {edge.target for node in nodes for edge in node.ways_out}
        can_end = any(_may_choose_no_goto(node, stopped) or node.is_open for node in nodes)
        if targets <= set(loop) and not can_end:
            cannot_choose.difference_update(loop)
            yield Finding.of("loop_without_exit.closed", loop[0], nodes=join_names(loop))
    static = tuple(e for e in edges if e.kind == "static" and e.source in cannot_choose)
    for loop in loops(static):
        yield Finding.of("loop_without_exit.static", loop[0], nodes=join_names(loop))


def _may_choose_no_goto(node: Node, stopped: set[str]) -> bool:
    """An agent with handoffs declares where they lead, but it ends the run by using none."""
    passes_on_a_command = bool(node.subgraph) or "Command" not in node.code.mentions
    return bool(node.gotos) and not node.edges and (passes_on_a_command or node.name in stopped)


def _two_ways_out(wiring: Wiring, runs: list[Run]) -> Iterator[Finding]:
    # A Command can have an update and no goto. So a node that declares no goto is reported only
    # after a run has shown one.
    used_goto, used_both = set(), set()
    for task in (task for run in runs for task in run.tasks):
        if any(note.router is None for note in task.noted(UnknownDestination)):
            continue  # That goto led nowhere, so the static edge may be the only way out.
        if any(each.router is None and (each.answers or each.edges) for each in task.decisions):
            used_goto.add(task.node)
            led_to = [{edge.target for edge in each.edges} - {END} for each in task.decisions]
            # A router that chose END, or chose the same nodes, left the choice to the goto.
            if any(targets and targets != led_to[0] for targets in led_to[1:]):
                used_both.add(task.node)
    for name, node in wiring.nodes.items():
        always = [e.target for e in node.edges if e.kind == "static" and e.target != END]
        if always and (node.routers or node.gotos or name in used_goto):
            found = Finding.of("two_ways_out.static_edge", name, targets=join_names(always))
            yield found.by(node.routers[0].name if node.routers else None)
        if name in used_both:
            yield Finding("two_ways_out.goto_and_router", name)
