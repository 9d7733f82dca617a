"""Work out what a run adds to its graph's picture: the lit path, and the badges on nodes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from kit.diagnosis.finding import Finding
from kit.diagram.outline import Box, Outline, Shape, walk
from kit.record.address import Address, format_address
from kit.record.run import Run
from kit.text.names import END, START
from kit.view.picture.badges import badges, visit_pills
from kit.view.picture.geometry import Layout, Point, Rect
from kit.view.picture.nested_steps import NestedStep
from kit.view.picture.result_line import outcome_of

_FLAGS = {"paused": "paused", "failed": "failed", "step_limit": "step limit", "stopped": "not run"}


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
        shapes = (part for part in walk(layout.outline.members) if isinstance(part, Shape))
        solid = tuple(self.rects[shape.id] for shape in shapes)  # What no badge may cover.
        self.neighbours = _neighbours(tuple(self.rects.values()), solid)
        self.arrows = {(arrow.within, arrow.edge): arrow.id for arrow in layout.outline.arrows}
        self.arrow_ends: dict[str, list[Point]] = defaultdict(list)  # Where arrows meet each shape.
        for arrow in layout.outline.arrows:
            curve = layout.curves[arrow.id]
            self.arrow_ends[arrow.head] += [curve.tip, curve.points[-1]]
            self.arrow_ends[arrow.tail].append(curve.points[0])
        # For each node: the steps in which it ran, how the run stopped at it, and its findings.
        self.visits: dict[Address, list[str]] = defaultdict(list)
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
            for edge in nested.step.edges:
                arrow = self.arrows[nested.within, nested.run.wiring.as_declared(edge)]
                highlights[arrow] = Highlight("ww-lit")
                if edge.target == END:
                    highlights[self.ids[(*nested.within, END)]] = Highlight("ww-lit")
        for finding in findings:
            if (address := (*finding.within, finding.node)) in self.ids:
                self.finding_codes[address].append(finding.code)
                changed.append(address)
        return highlights | {
            self.ids[each]: self._highlight(each) for each in dict.fromkeys(changed)
        }

    def _visit(self, nested: NestedStep) -> Iterator[Address]:
        """Record which nodes ran or stopped in this step, and yield their addresses."""
        for node in nested.step.nodes:
            self.visits[(*nested.within, node)].append(nested.label)
            yield (*nested.within, node)
        if nested.number == len(nested.run.history) - 1:
            for node in _stopped_nodes(nested.run):
                self.stops[(*nested.within, node)] = outcome_of(nested.run)
                yield (*nested.within, node)

    def _highlight(self, address: Address) -> Highlight:
        """Build a node's highlight from all that is recorded about it so far."""
        visits, stop = self.visits[address], self.stops.get(address)
        codes = self.finding_codes[address]
        classes = ["ww-lit" * bool(visits), f"ww-{stop}" * bool(stop), "ww-flagged" * bool(codes)]
        flags = [(f"ww-{stop}", _FLAGS[stop])] if stop else []
        flags += [("ww-finding", f"! {code}") for code in dict.fromkeys(codes)]
        visit_labels = () if address[-1] == START else visit_pills(visits)
        shape = self.ids[address]
        arrow_ends = tuple(self.arrow_ends[shape])
        rect = self.rects[shape]
        neighbours = self.neighbours[rect]
        svg = badges(
            format_address(address), rect, arrow_ends, neighbours, visit_labels, tuple(flags)
        )
        return Highlight(" ".join(filter(None, classes)), svg)


def node_ids(outline: Outline) -> dict[Address, str]:
    """Return the id of each node's shape. Unlike `a/b`, an id can mean only one node."""
    nodes = (part.node if isinstance(part, Box) else part for part in walk(outline.members))
    return {node.address: node.id for node in nodes if node}


@lru_cache(maxsize=64)
def _neighbours(rects: tuple[Rect, ...], solid: tuple[Rect, ...]) -> dict[Rect, tuple[Rect, ...]]:
    """For each rectangle, the solid ones that its badges could reach."""
    return {
        rect: tuple(other for other in solid if other != rect and rect.is_near(other, 120))
        for rect in rects
    }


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
