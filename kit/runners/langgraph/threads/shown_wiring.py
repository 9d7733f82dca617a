"""The wiring that some turns show, for a thread whose graph is not at hand or has changed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from kit.record.snapshot import is_same
from kit.record.stored import peek
from kit.record.wiring import Barrier, Edge, Node, Schema, Wiring
from kit.runners.langgraph.threads.checkpoint import is_key
from kit.runners.langgraph.threads.saved import SavedStep, SavedTurn
from kit.runners.langgraph.threads.ways import plain_edges, targets_in
from kit.runners.langgraph.wiring import ON_ERROR
from kit.text.names import END, START


def wiring_shown_by(turns: Iterable[SavedTurn]) -> Wiring:
    names, keys = {START: None}, dict[str, None]()  # Both keep the order of first appearance.
    edges: dict[Edge, None] = {}
    barriers: dict[Barrier, None] = {}
    graphs: dict[str, list[list[SavedTurn]]] = defaultdict(list)
    reduced: set[str] = set()
    for turn in turns:
        for step in turn.steps:
            reduced |= _keys_with_a_reducer(step, reduced)
            for task in step.tasks:
                names[task.node] = None
                if task.graphs or task.output:
                    graphs[task.node].append(task.graphs)
                if task.handler:
                    edges[Edge(task.node, task.handler, "command", ON_ERROR)] = None
                elif step.shows_edges and (step.end or task.output):
                    targets = targets_in(step.output_of(task))
                    edges |= dict.fromkeys(plain_edges(task.node, targets))
                    barriers |= {each.barrier: None for each in targets if each.barrier}
        names |= dict.fromkeys(turn.last.due_nodes() + turn.last.deferred())
        keys |= dict.fromkeys(filter(is_key, turn.last.versions))

    for barrier in barriers:
        edges |= {
            Edge(source, barrier.target, "barrier"): None for source in sorted(barrier.sources)
        }
    names |= {name: None for edge in edges for name in edge[:2] if name != END}
    # A node that runs one graph each time is taken to be a subgraph.
    subgraphs = tuple(
        (name, wiring_shown_by(each[0] for each in runs))
        for name, runs in graphs.items()
        if all(len(each) == 1 for each in runs)
    )
    return _wiring(
        tuple(names),
        tuple((key, key in reduced) for key in keys),
        tuple(edges),
        tuple(barriers),
        subgraphs,
    )


def widened(wiring: Wiring, shown: Wiring) -> Wiring:
    """The wiring of a turn that began before the graph was changed, and went on after that."""
    nodes = {**shown.nodes, **wiring.nodes}
    for name in wiring.nodes.keys() & shown.nodes.keys():
        new, old = wiring.nodes[name], shown.nodes[name]
        subgraph = new.subgraph and old.subgraph and widened(new.subgraph, old.subgraph)
        edges = tuple(dict.fromkeys(new.edges + old.edges))
        nodes[name] = replace(new, edges=edges, subgraph=subgraph or new.subgraph or old.subgraph)
    barriers = tuple(dict.fromkeys(wiring.barriers + shown.barriers))
    return replace(wiring, nodes=nodes, barriers=barriers, is_partial=True)


def _keys_with_a_reducer(step: SavedStep, known: set[str]) -> set[str]:
    """A write to a key without a reducer becomes the key's value."""
    if step.end is None or not step.has_writes:
        return set()
    return {
        key
        for task in step.tasks
        for key, value in task.output
        if is_key(key) and key not in known
        if not is_same(peek(value), peek(step.end.values.get(key)))
    }


@lru_cache(maxsize=1024)  # Threads that took the same edges share one wiring, and so one layout.
def _wiring(
    names: tuple[str, ...],
    keys: tuple[tuple[str, bool], ...],  # Each with whether it has a reducer.
    edges: tuple[Edge, ...],
    barriers: tuple[Barrier, ...],
    subgraphs: tuple[tuple[str, Wiring], ...],
) -> Wiring:
    nodes = {}
    for name in names:
        own = [edge for edge in edges if edge.source == name]
        sends = {e.target: e._replace(kind="command") for e in own if e.kind == "send"}
        plain = tuple(edge for edge in own if edge.kind != "send")
        nodes[name] = Node(
            name, subgraph=dict(subgraphs).get(name), edges=plain, gotos=sends or None
        )
    reducers = {key: "reducer" for key, has_reducer in keys if has_reducer}
    schema = Schema("the state", {key: "Any" for key, _ in keys}, reducers)
    return Wiring(schema, nodes, barriers, framework="langgraph", is_partial=True)
