"""Findings in the wiring, which need no run."""

from collections.abc import Iterator

from kit.diagnosis.finding import Finding
from kit.diagnosis.reach import reachable, tasks_of
from kit.engine.record import Run
from kit.engine.wiring import Edge, Wiring
from kit.text.names import END, START, code_name, join_names


def findings(wiring: Wiring, runs: list[Run]) -> Iterator[Finding]:
    yield from _unreachable_nodes(wiring)
    yield from _dead_ends(wiring)
    yield from _loops_without_exit(wiring)
    yield from _two_ways_out(wiring, runs)


def _unreachable_nodes(wiring: Wiring) -> Iterator[Finding]:
    reached = reachable(wiring.edges, [START])
    if any(wiring.nodes[name].is_open for name in reached - {END}):
        return
    for name in wiring.names:
        if name not in reached:
            yield Finding(
                "unreachable_node",
                name,
                f"No path leads from START to {name!r}, so it never runs. Add an edge to it, or "
                "declare it as a destination of the router or Command that should pick it.",
            )


def _dead_ends(wiring: Wiring) -> Iterator[Finding]:
    for name, node in wiring.nodes.items():
        if not node.is_open and not any(node.ways_out):
            yield Finding(
                "dead_end",
                name,
                f"{name!r} has no way out, so its branch stops there without a word. Add an edge "
                f"to the next node, or add_edge({name!r}, END) if it is meant to be the last.",
            )


def _loops_without_exit(wiring: Wiring) -> Iterator[Finding]:
    edges = wiring.edges
    closed = [
        loop
        for loop in _loops(edges)
        if reachable(edges, loop) == set(loop)
        and not any(wiring.nodes[name].is_open for name in loop)
    ]
    for loop in closed:
        yield Finding(
            "loop_without_exit",
            loop[0],
            f"No edge leaves the loop of {join_names(loop)}, so it runs until the step limit. "
            "Give one of its nodes a router that can choose END.",
        )
    # An edge out of a loop does not stop it, if nobody in it has a choice.
    undecided = {
        name for name, node in wiring.nodes.items() if not node.routers and node.gotos is None
    }.difference(*closed)
    for loop in _loops([e for e in edges if e.kind == "static" and e.source in undecided]):
        yield Finding(
            "loop_without_exit",
            loop[0],
            f"The loop of {join_names(loop)} has only static edges, and those always fire, "
            "so it runs "
            "until the step limit. Replace the edge back with a router that can choose END.",
        )


def _loops(edges: list[Edge]) -> Iterator[list[str]]:
    """Each largest group of nodes that can all reach one another."""
    backwards = [Edge(edge.target, edge.source) for edge in edges]
    sources = dict.fromkeys(edge.source for edge in edges)
    placed: set[str] = set()
    for name in sources:
        if name in placed:
            continue
        ahead = reachable(edges, [edge.target for edge in edges if edge.source == name])
        if name in ahead:
            loop = ahead & reachable(backwards, [name])
            placed |= loop
            yield [member for member in sources if member in loop]


def _two_ways_out(wiring: Wiring, runs: list[Run]) -> Iterator[Finding]:
    # A Command that only writes is no way out, so one with no declared goto must be seen to go.
    seen_going = {
        task.node
        for run in runs
        for task in tasks_of(run)
        if any(each.router is None and each.answers for each in task.decisions)
    }
    for name, node in wiring.nodes.items():
        always = [e.target for e in node.edges if e.kind == "static" and e.target != END]
        if always and (node.routers or node.gotos or name in seen_going):
            chooser = "router" if node.routers else "Command"
            yield Finding(
                "two_ways_out",
                name,
                f"{code_name(name)} has a static edge to {join_names(always)} as well "
                f"as a {chooser}. "
                f"Both fire: the edge is no default. Remove it, and let the {chooser} choose.",
            )
