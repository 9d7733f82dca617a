"""What a run adds to the picture of its graph: what is lit, and the badges on the nodes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kit.diagnosis.finding import Finding
from kit.diagnosis.in_routes import what_was_left
from kit.engine.outline import Box, as_declared, walk
from kit.engine.record import Run
from kit.record.address import Address, format_address
from kit.text.names import END, START
from kit.view.picture.badges import badges, tally_of
from kit.view.picture.layout import Layout, Point
from kit.view.picture.nested_steps import Moment

_FLAGS = {"paused": "paused", "failed": "failed", "step_limit": "step limit"}


class Mark(NamedTuple):
    classes: str
    badges: str = ""  # SVG, drawn on top of everything else.


Marks = dict[str, Mark]  # By the id of a shape or an arrow.


class Marker:
    """Follows a run from moment to moment. Only the edges that it recorded are lit."""

    def __init__(self, layout: Layout) -> None:
        self.rects = layout.rects
        parts = walk(layout.outline.members)
        nodes = (part.node if isinstance(part, Box) else part for part in parts)
        self.ids = {node.address: node.id for node in nodes if node}
        self.arrows = {(arrow.within, arrow.edge): arrow.id for arrow in layout.outline.arrows}
        self.crowds: dict[str, list[Point]] = defaultdict(list)  # Where arrows meet each shape.
        for arrow in layout.outline.arrows:
            curve = layout.curves[arrow.id]
            self.crowds[arrow.head] += [curve.tip, curve.points[-1]]
            self.crowds[arrow.tail].append(curve.points[0])
        self.visits: dict[Address, list[str]] = defaultdict(list)
        self.stops: dict[Address, str] = {}
        self.codes: dict[Address, list[str]] = defaultdict(list)

    def after(self, moments: Iterable[Moment], findings: Iterable[Finding] = ()) -> Marks:
        """The marks that these further moments and findings change."""
        marks: Marks = {}
        changed: list[Address] = []
        for moment in moments:
            changed += self._visit(moment)
            for edge in moment.step.edges:
                arrow = self.arrows[moment.within, as_declared(moment.run.wiring, edge)]
                marks[arrow] = Mark("ww-lit")
                if edge.target == END:
                    marks[self.ids[(*moment.within, END)]] = Mark("ww-lit")
        for finding in findings:
            if (address := (*finding.within, finding.node)) in self.ids:
                self.codes[address].append(finding.code)
                changed.append(address)
        return marks | {self.ids[each]: self._mark(each) for each in dict.fromkeys(changed)}

    def _visit(self, moment: Moment) -> Iterator[Address]:
        for node in moment.step.nodes:
            self.visits[(*moment.within, node)].append(moment.label)
            yield (*moment.within, node)
        if moment.at == len(moment.run.history) - 1:
            for node in _stopped_at(moment.run):
                self.stops[(*moment.within, node)] = moment.run.outcome
                yield (*moment.within, node)

    def _mark(self, address: Address) -> Mark:
        visits, stop, codes = self.visits[address], self.stops.get(address), self.codes[address]
        classes = ["ww-lit" * bool(visits), f"ww-{stop}" * bool(stop), "ww-flagged" * bool(codes)]
        flags = [(f"ww-{stop}", _FLAGS[stop])] if stop else []
        flags += [("ww-finding", f"! {code}") for code in dict.fromkeys(codes)]
        tally = () if address[-1] == START else tally_of(visits)
        shape = self.ids[address]
        crowd = tuple(self.crowds[shape])
        svg = badges(format_address(address), self.rects[shape], crowd, tally, tuple(flags))
        return Mark(" ".join(filter(None, classes)), svg)


def _stopped_at(run: Run) -> list[str]:
    """The nodes that paused or failed, or that were due when the steps ran out."""
    last = run.history[-1]
    if run.outcome == "finished":
        return []
    if not last.applied:
        halted = [task for task in last.tasks if (task.error if run.error else task.pause)]
        halted += [task for task in last.tasks if task.inner and task.inner.outcome == run.outcome]
        return [task.node for task in halted or last.tasks]
    due, _ = what_was_left(run)
    return due
