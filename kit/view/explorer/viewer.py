"""Show runs in a widget, one at a time. Nothing here runs a node."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from kit.record.stored import Values
from kit.record.wiring import Wiring
from kit.text.errors import format_error
from kit.text.translation import tr
from kit.text.web_catalog import web_catalog
from kit.view.explorer.running.watchdog import (
    HAS_TIME_LIMIT,
    reachable_by_stop_button,
    report_progress,
    running_nodes,
)
from kit.view.page.bundle import bundle, read_modules, read_styles
from kit.view.page.page_data import PageBuilder
from kit.view.page.turn import Turn
from kit.view.picture.turn_summary import TurnSummary, summarize
from kit.view.picture.web_files import read_web_files

STUCK_SECONDS = 4  # Seconds, after which the page says how to stop a run.


class RunWidget(widgets.Widget):  # type: ignore[misc]
    """Holds the data that page/web/widget.js draws, and receives the page's requests.

    The page gets `picture`, an SVG with nothing lit, and `page_data`. It lights the path itself, by
    adding the CSS classes in `page_data["frames"]` to the parts of that SVG.
    """

    show = traitlets.List[str]().tag(sync=True)
    axes = traitlets.List[str]().tag(sync=True)  # The inputs that a decision map can have.
    has_message_box = traitlets.Bool().tag(sync=True)
    has_thread = traitlets.Bool().tag(sync=True)  # Runs continue a thread of the user's.
    writes_to_thread = traitlets.Bool().tag(sync=True)  # They go into it, and not into a copy.
    turns = traitlets.List[dict[str, object]]().tag(sync=True)  # Empty unless there are several.
    chosen = traitlets.Int().tag(sync=True)  # The index of the turn on show.
    version = traitlets.Int().tag(sync=True)  # Goes up whenever another run is shown.
    picture = traitlets.Unicode().tag(sync=True)
    # The page may draw the widget before the first run has reached it.
    page_data = traitlets.Dict(dict[str, Any](frames=[])).tag(sync=True)
    question = traitlets.Int().tag(sync=True)  # Goes up with each run to predict.
    forked = traitlets.Dict().tag(sync=True)  # The page data of a second run, beside the first.
    map = traitlets.Dict().tag(sync=True)
    cell = traitlets.List[int | None]().tag(sync=True)  # Where on the map the controls are.
    stale = traitlets.Bool().tag(sync=True)  # The controls have moved since the run.
    edited = traitlets.List[str]().tag(sync=True)  # Functions that now have other code.
    progress = traitlets.Dict().tag(sync=True)
    error_text = traitlets.Unicode().tag(sync=True)

    @contextmanager
    def busy(self, doing: str = "", stuck_seconds: float = STUCK_SECONDS) -> Iterator[None]:
        """While a slow block runs, show which nodes are running and for how long."""
        doing = doing or tr("Running")

        def report(seconds: float) -> None:
            nodes = running_nodes()[:8]
            is_stuck = seconds > stuck_seconds and not HAS_TIME_LIMIT
            self.progress = {"doing": doing, "nodes": nodes, "seconds": seconds, "stuck": is_stuck}

        try:
            with report_progress(report), reachable_by_stop_button():
                yield
        finally:
            self.progress = {}


class RunView(anywidget.AnyWidget):
    """Draws a RunWidget.

    It holds no data itself. An anywidget loses every update, for good, if a busy page needs more
    than two seconds to load its script. That happens after Run All in a long notebook.
    """

    _esm = bundle(read_modules(), "live.js")
    _css = read_styles() + read_web_files("explorer/controls.css")

    data_id = traitlets.Unicode().tag(sync=True)
    catalog = traitlets.Dict().tag(sync=True)  # The translations of the page's own texts.

    def __init__(self, widget: RunWidget) -> None:
        super().__init__(data_id=widget.model_id, catalog=web_catalog())
        self.children = [widget]  # So that it is closed with its view.


class Viewer:
    """Holds the turns of a conversation, or a single run. `current` is the one that is shown."""

    def __init__(self, show: Sequence[str], wiring: Wiring) -> None:
        self.wiring = wiring  # What is drawn for a turn that has no run.
        self.page_builder = PageBuilder(show)
        self.turns: list[Turn] = []
        self.chosen = 0
        self.forked: Turn | None = None
        self.fault: Exception | None = None  # The last error in the kit's own code.
        self.handlers: dict[str, Callable[..., None]] = {"choose": self.choose}
        self._summaries: dict[object, TurnSummary] = {}  # By run.
        self.widget = RunWidget(show=list(show))
        self.widget.on_msg(lambda _, request, __: self.handle_request(request))

    @property
    def current(self) -> Turn:
        return self.turns[self.chosen]

    @property
    def summaries(self) -> list[TurnSummary]:
        """A summary of each turn, if there are several."""
        runs = [turn.run for turn in self.turns if turn.run] if len(self.turns) > 1 else []
        self._summaries = {run: self._summaries.get(run) or summarize(run) for run in runs}
        return [self._summaries[run] for run in runs]

    def handle_request(self, request: Values) -> None:
        """Do what the page asks. The key `do` names the action, and the others are arguments."""
        arguments = dict(request)
        with self.showing_errors():
            self.handlers[arguments.pop("do")](**arguments)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show an error in the widget. Otherwise it would go to a log that nobody opens."""
        self.widget.error_text = ""
        try:
            yield
        except KeyboardInterrupt:
            self.widget.error_text = tr(
                "You stopped the run. The page still shows the one before it."
            )
            raise
        except Exception as error:
            self.fault = error
            self.widget.error_text = tr(
                "The explorer could not show this. {error}", error=format_error(error)
            )

    def show_turns(self, turns: Sequence[Turn]) -> None:
        """Replace the turns, and show the last one."""
        self.turns = list(turns)
        for turn in self.turns[:-1]:
            self.page_builder.add_edges(self.wiring_of(turn), turn.run)
        with self.widget.hold_sync():
            self.widget.turns = [summary._asdict() for summary in self.summaries]
            self.choose(len(self.turns) - 1)

    def choose(self, turn: int) -> None:
        """Show one of the turns."""
        self.chosen = min(turn, len(self.turns) - 1)
        with self.widget.hold_sync():
            self.show_fork(None)  # This draws the chosen turn, with no fork beside it.
            self.widget.chosen = self.chosen
            if "predict" in self.widget.show:
                self.widget.question += 1

    def show_fork(self, turn: Turn | None, title: str = "") -> None:
        """Send the current turn to the page, with a forked run beside it unless `turn` is None."""
        wiring, builder = self.wiring_of(self.current), self.page_builder
        self.forked = turn
        forked = builder.build(wiring, turn) | {"title": title} if turn else {}
        page_data = builder.build(wiring, self.current)  # The fork may have revealed an edge.
        with self.widget.hold_sync():
            self.widget.picture, self.widget.page_data = builder.picture, page_data
            self.widget.forked = forked
            self.widget.version += 1

    def wiring_of(self, turn: Turn) -> Wiring:
        return turn.run.wiring if turn.run else self.wiring
