"""Define the widget that shows a run: everything in an explorer except its controls."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import traitlets

from kit.view.explorer.javascript import bundle, read_modules
from kit.view.explorer.watchdog import HAS_TIME_LIMIT, report_progress, running_nodes
from kit.view.picture.web_files import read_web_files

STUCK_SECONDS = 4  # Seconds, after which the page says how to stop a run.

_STYLE_FILES = (
    "picture/palette picture/picture explorer/controls explorer/widget explorer/result "
    "explorer/dom explorer/scrubber explorer/why cards/findings explorer/edges "
    "explorer/timeline explorer/map explorer/predict explorer/value explorer/turns"
)
STYLES = read_web_files(*(f"{name}.css" for name in _STYLE_FILES.split()))


class RunWidget(anywidget.AnyWidget):
    """Holds the data that web/widget.js draws, and receives the page's requests.

    The page gets `picture`, an SVG with nothing lit, and `page_data`. It lights the path itself, by
    adding the CSS classes in `page_data["frames"]` to the parts of that SVG.
    """

    _esm = bundle(read_modules(), "widget.js")
    _css = STYLES

    show = traitlets.List[str]().tag(sync=True)
    axes = traitlets.List[str]().tag(sync=True)  # The inputs that a decision map can have.
    has_message_box = traitlets.Bool().tag(sync=True)
    writes_to_thread = traitlets.Bool().tag(sync=True)  # Runs go into a thread of the user's.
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
    def busy(self, doing: str = "Running", stuck_seconds: float = STUCK_SECONDS) -> Iterator[None]:
        """While a slow block runs, show which nodes are running and for how long."""

        def report(seconds: float) -> None:
            nodes = running_nodes()[:8]
            is_stuck = seconds > stuck_seconds and not HAS_TIME_LIMIT
            self.progress = {"doing": doing, "nodes": nodes, "seconds": seconds, "stuck": is_stuck}

        try:
            with report_progress(report):
                yield
        finally:
            self.progress = {}
