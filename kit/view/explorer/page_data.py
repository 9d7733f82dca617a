"""Turn a run into the plain data that the explorer's page shows."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import lru_cache

from kit.diagnosis.coverage import Coverage
from kit.diagnosis.diagnose import findings_in
from kit.diagnosis.finding import Finding
from kit.diagram.outline import Outline, Taken, outline_of
from kit.record.run import Run
from kit.record.stored import Values
from kit.record.wiring import Wiring
from kit.view.explorer import parts
from kit.view.explorer.graph_source import RunOrRefusal
from kit.view.explorer.scrubber import scrubber_steps
from kit.view.picture import svg
from kit.view.picture.geometry import Direction, Layout
from kit.view.picture.highlights import Highlighter
from kit.view.picture.layout import WIDEST, lay_out
from kit.view.picture.nested_steps import NestedStep, edges_taken, flatten_steps
from kit.view.picture.placing import NoPicture

PARTS = ("steps", "why", "findings", "edges", "map", "timeline", "predict", "resume", "fork")
MOST_STEPS = 300

_declared_outline = lru_cache(maxsize=64)(outline_of)


@lru_cache(maxsize=64)
def _cached_svg(outline: Outline, direction: Direction) -> str:
    return svg.bare_svg(lay_out(outline, direction))


@dataclass
class _SeenEdges:
    """The edges that an explorer's runs have taken so far in one graph."""

    outline: Outline
    coverage: Coverage
    taken: dict[Taken, None] = field(default_factory=dict)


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
        return _cached_svg(self.layout.outline, self.layout.direction) if self.layout else ""

    def build(self, wiring: Wiring, run_or_refusal: RunOrRefusal) -> Values:
        """Return the page data for a run, and update `layout` and `picture` to match it."""
        run = run_or_refusal.run
        seen = self._update_layout(wiring, run)
        page_data: Values = {
            "result": run_or_refusal.result._asdict(),
            "note": self.note,
            "frames": [],
        }
        if "edges" in self.show:
            page_data["edges"] = parts.edges(seen.coverage, seen.outline)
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
            page_data["findings"] = parts.findings(found)
        if is_short:
            return page_data | self._details(run, nested_steps)
        if set(self.show) & {"steps", "why", "timeline", "predict", "fork"}:
            page_data["note"] += (
                f" This run has {len(nested_steps) - 1:,} steps, and the explorer goes through "
                f"at most {MOST_STEPS} one by one. Lower max_steps to see them, "
                "or read run.steps."
            )
        return page_data

    def findings(self, run: Run | None) -> list[Finding]:
        return findings_in(run) if run and "findings" in self.show else []

    def _details(self, run: Run, nested_steps: list[NestedStep]) -> Values:
        """Return the data of the chosen parts that go through a run step by step."""
        makers: dict[str, Callable[[], object]] = {
            "steps": lambda: scrubber_steps(nested_steps),
            "why": lambda: parts.why(run, nested_steps),
            "timeline": lambda: parts.timeline(run, nested_steps),
            "predict": lambda: parts.predict(run),
            "fork": lambda: parts.fork(run),
        }
        return {name: make() for name, make in makers.items() if name in self.show}

    def _update_layout(self, wiring: Wiring, run: Run | None) -> _SeenEdges:
        """Remember the edges that this run took, and lay out the graph with them."""
        declared = _declared_outline(wiring)
        if declared not in self._seen:
            self._seen[declared] = _SeenEdges(declared, Coverage(wiring))
        seen = self._seen[declared]
        if run:
            seen.coverage.add(run)
            if new_edges := [edge for edge in edges_taken(run) if edge not in seen.taken]:
                seen.taken |= dict.fromkeys(new_edges)
                seen.outline = outline_of(wiring, seen.taken)
        try:
            # The picture keeps its direction, unless it has grown far too wide for it.
            self.layout, self.note = lay_out(seen.outline, self._direction), ""
            if self.layout.width > 1.2 * WIDEST:
                self.layout = lay_out(seen.outline, "TB")
            self._direction = self.layout.direction
        except NoPicture as refusal:
            self.layout, self.note = None, str(refusal)
        return seen


def _frames(
    layout: Layout, nested_steps: list[NestedStep], found: list[Finding], each: bool
) -> list[Values]:
    """Return the highlights as frames: one for each step if `each` is true, or one in all."""
    highlighter = Highlighter(layout)
    if not each:
        return [highlighter.advance(nested_steps, found)]
    return [
        *(highlighter.advance([one]) for one in nested_steps[:-1]),
        highlighter.advance(nested_steps[-1:], found),
    ]
