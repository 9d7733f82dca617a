"""Work out what a run adds to its graph's picture: the lit path, and the badges on nodes."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from kit.diagnosis.finding import Finding
from kit.diagram.outline import Box, Outline, walk
from kit.record.address import Address, format_address
from kit.record.run import Run, outcome_of
from kit.record.steps import Task
from kit.text.names import END, START
from kit.text.translation import tr, tr_later, tr_plural
from kit.view.picture.badges import Covers, badges, visit_pills
from kit.view.picture.geometry import Layout, Point, Rect
from kit.view.picture.layout import caption_of
from kit.view.picture.nested_steps import NestedStep
from kit.view.picture.text_width import text_width

_FLAGS = {
    "paused": tr_later("paused"),
    "failed": tr_later("failed"),
    "router_failed": tr_later("its router failed"),
    "step_limit": tr_later("step limit"),
    "stopped": tr_later("not run"),
}


class Highlight(NamedTuple):
    """The CSS classes and the badges that a run adds to one node or arrow."""

    classes: str
    badges: str = ""  # SVG, drawn on top of everything else.


Highlights = dict[str, Highlight]  # By the id of a shape or an arrow.


class Highlighter:
    """Follows a run step by step, and lights the nodes and edges that the run recorded.

    To light a part is to give it the CSS class `ww-lit`. Its colours are in web/picture.css.
    """

    def __init__(self, layout: Layout) -> None:
        self.rects = layout.rects
        self.ids = node_ids(layout.outline)
        self.neighbours = neighbours_in(layout)
        self.arrows = {(arrow.within, arrow.edge): arrow.id for arrow in layout.outline.edges}
        self.joins = _Joins(layout.outline)
        self.arrow_ends: dict[str, list[Point]] = defaultdict(list)  # Where arrows meet each shape.
        for arrow in layout.outline.arrows:
            curve = layout.curves[arrow.id]
            self.arrow_ends[arrow.head] += [curve.tip, curve.points[-1]]
            self.arrow_ends[arrow.tail].append(curve.points[0])
        # For each node: the steps in which it ran, how the run stopped at it, and its findings.
        self.visits: dict[Address, list[str]] = defaultdict(list)
        self.restarts: Counter[Address] = Counter()
        self.stops: dict[Address, str] = {}
        self.finding_codes: dict[Address, list[str]] = defaultdict(list)

    def advance(
        self, nested_steps: Iterable[NestedStep], findings: Iterable[Finding] = ()
    ) -> Highlights:
        """Take in the next steps and findings, and return the highlights that they change."""
        highlights: Highlights = {}
        changed: list[Address] = []
        for nested in nested_steps:
            changed += self._visit(nested)
            highlights |= dict.fromkeys(self.joins.lit_by(nested), Highlight("ww-lit"))
            for edge in nested.step.edges:
                arrow = self.arrows[nested.within, nested.run.wiring.as_declared(edge)]
                highlights[arrow] = Highlight("ww-lit")
                if edge.target == END:
                    highlights[self.ids[(*nested.within, END)]] = Highlight("ww-lit")
        for finding in findings:
            if finding.level == "finding" and (address := drawn_place(finding, self.ids)):
                self.finding_codes[address].append(finding.code)
                changed.append(address)
        return highlights | {
            self.ids[each]: self._highlight(each) for each in dict.fromkeys(changed)
        }

    def _visit(self, nested: NestedStep) -> Iterator[Address]:
        """Record which nodes ran or stopped in this step, and yield their addresses."""
        for task in nested.step.tasks:
            address = (*nested.within, task.node)
            self.visits[address].append(nested.label)
            self.restarts[address] += 0 if task.inner else len(task.earlier)
            yield address
        if nested.number == len(nested.run.history) - 1:
            routed = {task.node for task in nested.step.tasks if _failed_in_a_router(task)}
            for node in _stopped_nodes(nested.run):
                stop = "router_failed" if node in routed else outcome_of(nested.run)
                self.stops[(*nested.within, node)] = stop
                yield (*nested.within, node)

    def _highlight(self, address: Address) -> Highlight:
        """Build a node's highlight from all that is recorded about it so far."""
        visits, stop = self.visits[address], self.stops.get(address)
        codes = self.finding_codes[address]
        classes = ["ww-lit" * bool(visits), f"ww-{stop}" * bool(stop), "ww-flagged" * bool(codes)]
        flags = [(f"ww-{stop}", tr(_FLAGS[stop]))] if stop else []
        different = list(dict.fromkeys(codes))
        if len(flags) + len(different) > 2:  # A third row would reach the next node.
            different = [tr_plural("{count} finding", "{count} findings", len(codes))]
        flags += [("ww-finding", f"! {code}") for code in different]
        visit_labels = () if address[-1] == START else visit_pills(visits, self.restarts[address])
        shape = self.ids[address]
        arrow_ends = tuple(self.arrow_ends[shape])
        rect = self.rects[shape]
        neighbours = self.neighbours[rect]
        svg = badges(
            format_address(address), rect, arrow_ends, neighbours, visit_labels, tuple(flags)
        )
        return Highlight(" ".join(filter(None, classes)), svg)


class _Joins:
    """A join and its arrow are lit when the target starts with the messages that met there."""

    def __init__(self, outline: Outline) -> None:
        onward = {arrow.tail: arrow for arrow in outline.arrows if arrow.is_from_join}
        self._onward = {
            (a.within, a.edge): onward[a.head] for a in outline.edges if a.head in onward
        }
        self._due: dict[Address, list[str]] = {}

    def lit_by(self, nested: NestedStep) -> Iterator[str]:
        for task in nested.step.tasks:
            yield from self._due.pop((*nested.within, task.node), ())
        messages = (message for task in nested.step.tasks for message in task.messages)
        for edge in (edge for message in messages for edge in message.edges("delivered")):
            if arrow := self._onward.get((nested.within, edge)):
                self._due[(*nested.within, edge.target)] = [arrow.tail, arrow.id]


def node_ids(outline: Outline) -> dict[Address, str]:
    """Return the id of each node's shape. Unlike `a/b`, an id can mean only one node."""
    nodes = (part.node if isinstance(part, Box) else part for part in walk(outline.members))
    return {node.address: node.id for node in nodes if node and not node.is_join}


def drawn_place(finding: Finding, drawn: Container[Address]) -> Address:
    """The node that shows a finding. For one in a called graph, that is the node that called it."""
    address = (*finding.within, finding.node)
    while address and address not in drawn:
        address = address[:-1]
    return address


def neighbours_in(layout: Layout) -> dict[Rect, Covers]:
    """For each shape, what its badges should not cover."""
    return _neighbours(tuple(layout.rects.values()), _covers(layout))


def _covers(layout: Layout) -> Covers:
    """What a badge should not cover. The names come first: those of nodes, and titles of boxes."""
    names, shapes = [], []
    for part in walk(layout.outline.members):
        rect = layout.rects[part.id]
        if isinstance(part, Box):
            names.append(Rect(rect.x + 12, rect.y + 9, text_width(caption_of(part), 12), 12))
        else:
            names.append(_text_at(rect.centre, caption_of(part), 14))
            shapes.append(rect)
    curves = ((layout.curves[arrow.id], arrow) for arrow in layout.outline.arrows)
    labels = [
        _text_at(curve.label, caption_of(arrow), 12) for curve, arrow in curves if curve.label
    ]
    return tuple(names), tuple(labels), tuple(shapes)


def _text_at(centre: Point, text: str, size: float) -> Rect:
    width = text_width(text, size)
    return Rect(centre[0] - width / 2, centre[1] - size / 2, width, size)


@lru_cache(maxsize=64)
def _neighbours(rects: tuple[Rect, ...], covers: Covers) -> dict[Rect, Covers]:
    """For each rectangle, the part of `covers` that its badges could reach."""
    return {
        rect: tuple(
            tuple(other for other in kind if other != rect and rect.is_near(other, 200))
            for kind in covers
        )
        for rect in rects
    }


def _failed_in_a_router(task: Task) -> bool:
    is_inside = task.inner and task.inner.failure
    return bool(task.failure and task.failure.router and not is_inside)


def _stopped_nodes(run: Run) -> list[str]:
    """Return the nodes that paused or failed, or that were due at the step limit."""
    last = run.history[-1]
    if run.outcome == "finished":
        return []
    if not last.applied:
        halted = [task for task in last.tasks if (task.failure if run.failure else task.pause)]
        halted += [task for task in last.tasks if task.inner and task.inner.outcome == run.outcome]
        return [task.node for task in halted or last.tasks]
    return list(run.pending)
