"""From a run to all that the page shows of it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import lru_cache

from kit.diagnosis.coverage import Coverage
from kit.diagnosis.finding import Finding
from kit.diagnosis.findings import diagnose
from kit.engine.outline import Outline, Taken, outline_of
from kit.engine.record import Run
from kit.engine.schema import Values
from kit.engine.wiring import Wiring
from kit.view.explorer import parts
from kit.view.explorer.graph_source import Attempt
from kit.view.explorer.scrubber import steps_of
from kit.view.picture import svg
from kit.view.picture.highlights import Marker
from kit.view.picture.layout import WIDEST, Direction, Layout, TooLarge, lay_out
from kit.view.picture.nested_steps import Moment, edges_of, moments_of

PARTS = ("steps", "why", "findings", "edges", "map", "timeline", "predict", "resume", "fork")
MOST_STEPS = 300

_declared = lru_cache(maxsize=64)(outline_of)


@lru_cache(maxsize=64)
def _bare(outline: Outline, direction: Direction) -> str:
    return svg.bare(lay_out(outline, direction))


@dataclass
class _Seen:
    """What the runs so far have shown of one wiring."""

    outline: Outline
    coverage: Coverage
    taken: dict[Taken, None] = field(default_factory=dict)


class Scenes:
    """One explorer's memory: an edge that a run revealed stays drawn, and stays found."""

    def __init__(self, show: Collection[str]) -> None:
        self.show = show
        self.layout: Layout | None = None
        self.note = ""
        self._seen: dict[Outline, _Seen] = {}
        self._direction: Direction | None = None

    @property
    def picture(self) -> str:
        return _bare(self.layout.outline, self.layout.direction) if self.layout else ""

    def of(self, wiring: Wiring, attempt: Attempt) -> Values:
        """The data for the page. `layout` and `picture` are then those that go with it."""
        run = attempt.run
        seen = self._learn(wiring, run)
        scene: Values = {"result": attempt.result._asdict(), "note": self.note, "frames": []}
        if "edges" in self.show:
            scene["edges"] = parts.edges(seen.coverage, seen.outline)
        if run is None:
            return scene

        moments = list(moments_of(run))
        is_short = len(moments) <= MOST_STEPS + 1
        found = self.findings(run)
        if self.layout:
            scene["frames"] = _frames(
                self.layout, moments, found, is_short and "steps" in self.show
            )
        if "findings" in self.show:
            scene["findings"] = parts.findings(found)
        if is_short:
            return scene | self._details(run, moments)
        if set(self.show) & {"steps", "why", "timeline", "predict", "fork"}:
            scene["note"] += (
                f" This run has {len(moments) - 1:,} steps, and the explorer goes through at most "
                f"{MOST_STEPS} one by one. Lower max_steps to see them, or read run.steps."
            )
        return scene

    def findings(self, run: Run | None) -> list[Finding]:
        return diagnose(run) if run and "findings" in self.show else []

    def _details(self, run: Run, moments: list[Moment]) -> Values:
        makers: dict[str, Callable[[], object]] = {
            "steps": lambda: steps_of(moments),
            "why": lambda: parts.why(run, moments),
            "timeline": lambda: parts.timeline(run, moments),
            "predict": lambda: parts.predict(run),
            "fork": lambda: parts.fork(run),
        }
        return {name: make() for name, make in makers.items() if name in self.show}

    def _learn(self, wiring: Wiring, run: Run | None) -> _Seen:
        declared = _declared(wiring)
        if declared not in self._seen:
            self._seen[declared] = _Seen(declared, Coverage(wiring))
        seen = self._seen[declared]
        if run:
            seen.coverage.add(run)
            if news := [edge for edge in edges_of(run) if edge not in seen.taken]:
                seen.taken |= dict.fromkeys(news)
                seen.outline = outline_of(wiring, seen.taken)
        try:
            # The picture keeps its direction, unless it has grown far too wide for it.
            self.layout, self.note = lay_out(seen.outline, self._direction), ""
            if self.layout.width > 1.2 * WIDEST:
                self.layout = lay_out(seen.outline, "TB")
            self._direction = self.layout.direction
        except TooLarge as refusal:
            self.layout, self.note = None, str(refusal)
        return seen


def _frames(
    layout: Layout, moments: list[Moment], found: list[Finding], each: bool
) -> list[Values]:
    """The marks that each step changes, or else those of the whole run in one frame."""
    marker = Marker(layout)
    if not each:
        return [marker.after(moments, found)]
    return [*(marker.after([one]) for one in moments[:-1]), marker.after(moments[-1:], found)]
