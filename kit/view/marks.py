"""What a run adds to the picture of its graph: what is lit, and the badges on the nodes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from kit.diagnosis.findings import Finding
from kit.engine.agenda import Agenda
from kit.engine.commands import END, START
from kit.engine.outline import Address, Box, as_declared, walk
from kit.engine.record import Run
from kit.view.layout import Layout, Rect
from kit.view.markup import tag, text_width, written
from kit.view.moments import Moment
from kit.view.shapes import rectangle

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
        steps = "" if address[-1] == START else _steps(visits)
        count = len(visits) if steps else 0
        badges = _badges("/".join(address), self.rects[self.ids[address]], steps, count, *flags)
        return Mark(" ".join(filter(None, classes)), badges)


def _stopped_at(run: Run) -> list[str]:
    """The nodes that paused or failed, or that were due when the steps ran out."""
    last = run.history[-1]
    if run.outcome == "finished":
        return []
    if not last.applied:
        halted = [task for task in last.tasks if (task.error if run.error else task.pause)]
        halted += [task for task in last.tasks if task.inner and task.inner.outcome == run.outcome]
        return [task.node for task in halted or last.tasks]
    agenda = Agenda(run.wiring)
    *_, due = (agenda.after(step) for step in run.history)
    return [job.node.name for job in due] + [e.target for e in last.edges if e.kind == "send"]


def _steps(visits: list[str]) -> str:
    labels = list(dict.fromkeys(visits))
    text = ", ".join(labels[:4])
    return text if len(labels) < 4 and len(text) < 10 else f"{labels[0]} … {labels[-1]}"


@lru_cache(maxsize=4096)
def _badges(node: str, rect: Rect, steps: str, count: int, *flags: tuple[str, str]) -> str:
    pills = []

    def pill(classes: str, text: str, x: float, y: float, anchor: float) -> None:
        width = max(17.0, text_width(text, 10.5) + 11)
        place = Rect(x - anchor * width, y - 8.5, width, 17)
        words = tag("text", "", text, x=place.centre[0], y=y + 3.7)
        pills.append(tag("g", f"ww-pill {classes}", rectangle(place, 8.5), words))

    if steps:
        pill("ww-steps", steps, rect.x - 6, rect.y - 1, anchor=0)
    if count > 1:
        pill("ww-count", f"×{count}", rect.x + rect.width + 8, rect.y - 1, anchor=1)
    for row, (classes, text) in enumerate(flags):
        pill(classes, text, rect.centre[0], rect.y + rect.height + 3 + 18 * row, anchor=0.5)
    return written(tag("g", "", *pills, data_for=node)) if pills else ""
