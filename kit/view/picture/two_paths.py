"""Draw the paths of two runs on one picture, with a mark where they first differ."""

from collections.abc import Iterator
from dataclasses import replace

from kit.comparison.difference import Difference
from kit.diagram.outline import Taken, outline_of
from kit.record.address import Address, format_address
from kit.record.run import Run
from kit.record.wiring import Edge, Wiring
from kit.text.names import END
from kit.text.translation import tr, tr_later
from kit.view.picture.badges import badges
from kit.view.picture.highlights import Highlight, neighbours_in, node_ids
from kit.view.picture.layout import lay_out
from kit.view.picture.nested_steps import NestedStep, flatten_steps
from kit.view.picture.svg import standalone_svg

# The CSS classes for a part, by whether the first and the second run used it.
_CLASSES = {
    (True, True): "ww-lit ww-both",
    (True, False): "ww-lit",
    (False, True): "ww-lit ww-second",
}
_FLAGS = {
    (True, False): ("", tr_later("first run")),
    (False, True): ("ww-second", tr_later("second run")),
}


def two_paths_svg(first: Run, second: Run, difference: Difference | None) -> str:
    """The runs may be of different graphs. Raises NoPicture if they cannot be drawn."""
    wiring = _merged(first.wiring, second.wiring)
    steps = [list(flatten_steps(run)) for run in (first, second)]
    edges = [[taken for nested in each for taken in _edges(nested, wiring)] for each in steps]
    layout = lay_out(outline_of(wiring, dict.fromkeys([*edges[0], *edges[1]])))

    used = [{(within, _drawn(wiring, within, edge)) for within, edge in each} for each in edges]
    if difference and difference.reason == "route":
        # In a loop, both runs may take both edges at some time. Show what each took in this step.
        mine, theirs = (_edges_at(difference, each, wiring) for each in steps)
        used = [used[0] - (theirs - mine), used[1] - (mine - theirs)]
    highlights = {}
    for arrow in layout.outline.edges:
        taken = arrow.within, arrow.edge
        if classes := _CLASSES.get((taken in used[0], taken in used[1])):
            highlights[arrow.id] = Highlight(classes)

    visited = [_visited(each) for each in steps]
    ids = node_ids(layout.outline)
    marked, neighbours = _marked_node(difference, ids), neighbours_in(layout)
    for address, shape in ids.items():
        who = address in visited[0], address in visited[1]
        flags = [("ww-differs", tr("differs"))] if address == marked else []
        if who in _FLAGS:
            kind, label = _FLAGS[who]
            flags.append((kind, tr(label)))
        rect = layout.rects[shape]
        pills = badges(format_address(address), rect, (), neighbours[rect], (), tuple(flags))
        highlights[shape] = Highlight(_CLASSES.get(who, ""), pills)
    return standalone_svg(layout, highlights, [], tr("The paths of two runs"))


def _merged(first: Wiring, second: Wiring) -> Wiring:
    """The first graph, with the nodes that only the second has."""
    nodes = {**first.nodes}
    for name, node in second.nodes.items():
        known = nodes.setdefault(name, node)
        if node.subgraph and known is not node:
            inner = _merged(known.subgraph, node.subgraph) if known.subgraph else node.subgraph
            nodes[name] = replace(known, subgraph=inner)
    return replace(first, nodes=nodes)


def _inside(wiring: Wiring, within: Address) -> Wiring:
    for name in within:
        wiring = wiring.nodes[name].subgraph or wiring
    return wiring


def _drawn(wiring: Wiring, within: Address, edge: Edge) -> Edge:
    return _inside(wiring, within).as_declared(edge)


def _edges(nested: NestedStep, wiring: Wiring) -> Iterator[Taken]:
    """The edges of a step. One that the other graph has under another label gets that label."""
    for edge in nested.step.edges:
        declared = [*_inside(wiring, nested.within).nodes[edge.source].ways_out]
        twins = [each for each in declared if each.target == edge.target]
        is_as_it_is = edge in declared or edge.kind == "send" or not twins
        yield nested.within, edge if is_as_it_is else twins[0]


def _edges_at(difference: Difference, steps: list[NestedStep], wiring: Wiring) -> set[Taken]:
    return {
        (within, _drawn(wiring, within, edge))
        for nested in steps
        if (nested.within, nested.label) == (difference.within, difference.step_label)
        for within, edge in _edges(nested, wiring)
        if edge.source == difference.node
    }


def _visited(steps: list[NestedStep]) -> set[Address]:
    nodes = {(*nested.within, node) for nested in steps for node in nested.step.nodes}
    ends = [each.within for each in steps if any(edge.target == END for edge in each.step.edges)]
    return nodes | {(*within, END) for within in ends}


def _marked_node(difference: Difference | None, drawn: dict[Address, str]) -> Address | None:
    """A called graph is not drawn, so a difference inside it marks the node that called it."""
    if difference is None:
        return None
    address = (*difference.within, *filter(None, [difference.node]))
    while address and address not in drawn:
        address = address[:-1]
    return address or None
