"""Turn a run into the plain data that the explorer's page shows."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import lru_cache

from kit.diagnosis.diagnose import findings_in
from kit.diagnosis.finding import Finding
from kit.diagram.outline import Outline, Taken, outline_of
from kit.record.address import Address
from kit.record.run import Run
from kit.record.stored import Values
from kit.record.wiring import Wiring
from kit.text.names import join_sentences
from kit.text.translation import current_language, tr
from kit.view.page import parts
from kit.view.page.calls import describe_calls
from kit.view.page.steps import scrubber_steps
from kit.view.page.turn import Turn, describe_pause
from kit.view.page.value_table import ValueTable
from kit.view.page.why import describe_why
from kit.view.picture import svg
from kit.view.picture.geometry import Direction, Layout
from kit.view.picture.highlights import Highlighter, node_ids
from kit.view.picture.layout import WIDEST, lay_out
from kit.view.picture.nested_steps import NestedStep, flatten_steps
from kit.view.picture.placing import NoPicture

PARTS = ("steps", "why", "findings", "edges", "map", "timeline", "predict", "resume", "fork")
PARTS_OF_A_RUN = ("steps", "why", "findings", "timeline")
PARTS_THAT_RUN_NODES = ("map", "resume", "fork")
MOST_STEPS = 300


# A picture has words in it, so the language is part of each key.
@lru_cache(maxsize=64)
def _declared_outline(wiring: Wiring, _language: str) -> Outline:
    return outline_of(wiring)


@lru_cache(maxsize=64)
def _cached_svg(outline: Outline, direction: Direction, _language: str) -> str:
    return svg.bare_svg(lay_out(outline, direction))


@dataclass
class _SeenEdges:
    """The edges that an explorer's runs have taken so far in one graph."""

    declared: Outline  # Only the edges that the graph declares.
    drawn: Outline  # Those, and the undeclared edges that some run took.
    ids: dict[Address, str]
    taken: dict[Taken, Taken] = field(default_factory=dict)  # Each with its declared edge.


class PageBuilder:
    """Builds the page data for each run. An edge that one run revealed stays in the picture."""

    def __init__(self, show: Collection[str]) -> None:
        self.show = show
        self.layout: Layout | None = None
        self.note = ""
        self._seen: dict[Outline, _SeenEdges] = {}
        self._direction: Direction | None = None

    @property
    def picture(self) -> str:
        if self.layout is None:
            return ""
        return _cached_svg(self.layout.outline, self.layout.direction, current_language())

    def build(self, wiring: Wiring, turn: Turn, table: ValueTable | None = None) -> Values:
        """Return the page data for a run, and update `layout` and `picture` to match it."""
        run, table = turn.run, table or ValueTable()
        seen = self.add_edges(wiring, run)
        self._update_layout(seen.drawn)
        page_data: Values = {
            "result": turn.result._asdict(),
            "pause": describe_pause(turn, table),
            "note": self.note,
            "frames": [],
            "items": table.items,
            "notStored": parts.not_stored(run) if run else {},
        }
        if "edges" in self.show:
            page_data["edges"] = parts.edges(seen.declared, seen.drawn, seen.taken.values())
        if run is None:
            return page_data

        nested_steps = list(flatten_steps(run))
        is_short = len(nested_steps) <= MOST_STEPS + 1
        found = self.findings(run)
        if self.layout:
            page_data["frames"] = _frames(
                self.layout, nested_steps, found, is_short and "steps" in self.show
            )
        if "findings" in self.show:
            page_data["findings"] = parts.findings(found, seen.ids)
        if is_short:
            return page_data | self._details(nested_steps, seen, table)
        if set(self.show) & {"steps", "why", "timeline", "predict", "fork"}:
            too_long = tr(
                "This run has {steps:,} steps, and the explorer goes through at most {most} one "
                "by one. Lower the step limit to see them, or read run.steps.",
                steps=len(nested_steps) - 1,
                most=MOST_STEPS,
            )
            page_data["note"] = join_sentences(self.note, too_long)
        return page_data

    def findings(self, run: Run | None) -> list[Finding]:
        return findings_in(run, notices=True) if run and "findings" in self.show else []

    def add_edges(self, wiring: Wiring, run: Run | None) -> _SeenEdges:
        """Remember the edges that a run took, so that every later picture has them."""
        declared = _declared_outline(wiring, current_language())
        if declared not in self._seen:
            self._seen[declared] = _SeenEdges(declared, declared, node_ids(declared))
        seen = self._seen[declared]
        new_edges = {
            (nested.within, edge): (nested.within, nested.run.wiring.as_declared(edge))
            for nested in (flatten_steps(run) if run else ())
            for edge in nested.step.edges
            if (nested.within, edge) not in seen.taken
        }
        if new_edges:
            seen.taken |= new_edges
            seen.drawn = outline_of(wiring, seen.taken)
        return seen

    def _details(
        self, nested_steps: list[NestedStep], seen: _SeenEdges, table: ValueTable
    ) -> Values:
        """Return the data of the chosen parts that go through a run step by step."""
        run, ids = nested_steps[-1].run, seen.ids
        makers: dict[str, Callable[[], object]] = {
            "steps": lambda: scrubber_steps(nested_steps, ids, table),
            "why": lambda: describe_why(nested_steps, ids, table),
            "timeline": lambda: parts.timeline(nested_steps, ids),
            "predict": lambda: parts.predict(run, ids, seen.declared, seen.drawn),
            "fork": lambda: parts.fork(run),
        }
        details = {name: make() for name, make in makers.items() if name in self.show}
        if "steps" in self.show:
            details["calls"] = describe_calls(nested_steps, ids, table)
        return details

    def _update_layout(self, outline: Outline) -> None:
        try:
            # The picture keeps its direction, unless it has grown far too wide for it.
            self.layout, self.note = lay_out(outline, self._direction), ""
            if self.layout.width > 1.2 * WIDEST:
                self.layout = lay_out(outline)
            self._direction = self.layout.direction
        except NoPicture as refusal:
            self.layout, self.note = None, str(refusal)


def _frames(
    layout: Layout, nested_steps: list[NestedStep], found: list[Finding], per_step: bool
) -> list[Values]:
    """Return the highlights as frames: one for each step if `per_step` is true, or one in all."""
    highlighter = Highlighter(layout)
    if not per_step:
        return [highlighter.advance(nested_steps, found)]
    return [
        *(highlighter.advance([one]) for one in nested_steps[:-1]),
        highlighter.advance(nested_steps[-1:], found),
    ]
