"""Draw a graph with how often each edge was taken, and where the turns stopped."""

from collections import Counter
from dataclasses import replace
from xml.etree.ElementTree import Element

from kit.diagnosis.tally import Link, Tally, declared_links
from kit.diagram.outline import Arrow, outline_of
from kit.record.address import Address, format_address
from kit.record.wiring import Node, Schema, Wiring
from kit.text.names import END, START
from kit.text.translation import tr, tr_later
from kit.text.values import one_line
from kit.view.picture.badges import Pill, badges
from kit.view.picture.highlights import Highlight, neighbours_in, node_ids
from kit.view.picture.layout import lay_out
from kit.view.picture.svg import bare_picture

_NO_GRAPH = Wiring(Schema("the state", {}, {}), {START: Node(START)})
_STOPS = {
    "paused": tr_later("{turns:,} paused"),
    "failed": tr_later("{turns:,} failed"),
    "step_limit": tr_later("{turns:,} step limit"),
    "stopped": tr_later("{turns:,} stopped"),
    "cancelled": tr_later("{turns:,} cancelled"),
}


def counted_picture(tally: Tally) -> Element:
    """Raises NoPicture if the graph is too large to draw."""
    ends = [(*within, name) for within, *names in tally.links for name in names]
    wiring = _with_nodes(tally.wiring or _NO_GRAPH, [*tally.visited, *ends, *tally.stops])
    declared = {*declared_links(tally.wiring)} if tally.wiring else set()
    taken = [
        (link[0], edge)
        for link, edge in tally.kinds.items()
        if edge.kind == "send" or link not in declared
    ]
    outline = outline_of(wiring, taken)

    # Several answers of a router may lead to one node. A thread does not say which it was.
    twins: dict[Link, list[Arrow]] = {}
    for arrow in outline.edges:
        twins.setdefault((arrow.within, arrow.edge.source, arrow.edge.target), []).append(arrow)
    never_taken = {*(tally.never_taken or ())}
    arrows = {
        link: _labelled(same, f"{tally.links[link]:,}" if link not in never_taken else tr("never"))
        for link, same in twins.items()
    }
    joins = [arrow for arrow in outline.arrows if arrow.is_from_join]
    layout = lay_out(outline._replace(arrows=(*arrows.values(), *joins)))

    most = max(tally.links.values(), default=0)
    highlights = {}
    for link, arrow in arrows.items():
        if count := tally.links[link]:
            weight = "ww-often" if count > most / 2 else "ww-seldom" if count < most / 10 else ""
            highlights[arrow.id] = Highlight(f"ww-lit {weight}")
        elif link in never_taken:
            highlights[arrow.id] = Highlight("ww-never")
    neighbours = neighbours_in(layout)
    reached = {*tally.visited, *(each for each in ends if each[-1] == END)}
    for address, shape in node_ids(outline).items():
        flags, rect = _flags_at(address, tally), layout.rects[shape]
        pills = badges(format_address(address), rect, (), neighbours[rect], (), flags)
        highlights[shape] = Highlight("ww-lit" if address in reached else "", pills)
    return bare_picture(layout, highlights)


def _with_nodes(wiring: Wiring, addresses: list[Address]) -> Wiring:
    """The wiring, with the nodes that only the turns show."""
    nodes = dict(wiring.nodes)
    for name in dict.fromkeys(address[0] for address in addresses if address[0] != END):
        node = nodes.setdefault(name, Node(name))
        if inside := [each[1:] for each in addresses if each[0] == name and each[1:]]:
            nodes[name] = replace(node, subgraph=_with_nodes(node.subgraph or _NO_GRAPH, inside))
    return replace(wiring, nodes=nodes)


def _labelled(twins: list[Arrow], count: str) -> Arrow:
    answers = ", ".join(filter(None, (arrow.edge.label for arrow in twins)))
    label = f"{one_line(answers, 18)}: {count}" if answers else count
    arrow = twins[0]
    return arrow._replace(edge=arrow.edge._replace(label=label), sends=any(a.sends for a in twins))


def _flags_at(address: Address, tally: Tally) -> tuple[Pill, ...]:
    stops = tally.stops.get(address, Counter())
    flags = [(f"ww-{outcome}", tr(_STOPS[outcome], turns=n)) for outcome, n in stops.items()]
    codes = {
        group.name: None
        for group in tally.findings.values()
        if group.address == address and group.finding and group.finding.level == "finding"
    }
    return (*sorted(flags), *(("ww-finding", f"! {code}") for code in codes))
