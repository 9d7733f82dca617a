"""The part of an explorer that is drawn in the page: all but its controls."""

from collections.abc import Iterator
from contextlib import contextmanager

import anywidget
import traitlets

from kit.view.explorer.javascript import bundle, read_modules
from kit.view.explorer.watchdog import nodes_at_work, reporting
from kit.view.picture.markup import web

PATIENCE = 4  # Seconds, after which the page says how to stop a run.

_STYLES = (
    "picture/palette picture/picture explorer/controls explorer/widget explorer/result "
    "explorer/dom explorer/scrubber explorer/why cards/findings explorer/edges "
    "explorer/timeline explorer/map explorer/predict"
)


class Stage(anywidget.AnyWidget):
    """web/widget.js shows these traits, and sends back what the learner asks for."""

    _esm = bundle(read_modules(), "widget.js")
    _css = web(*(f"{name}.css" for name in _STYLES.split()))

    show = traitlets.List[str]().tag(sync=True)
    axes = traitlets.List[str]().tag(sync=True)  # The inputs that a decision map can have.
    picture = traitlets.Unicode().tag(sync=True)
    scene = traitlets.Dict().tag(sync=True)
    question = traitlets.Int().tag(sync=True)  # Counts the runs to predict, even two alike.
    forked = traitlets.Dict().tag(sync=True)  # The scene of a second run, beside the first.
    map = traitlets.Dict().tag(sync=True)
    cell = traitlets.List[int | None]().tag(sync=True)  # Where on the map the controls are.
    stale = traitlets.Bool().tag(sync=True)  # The controls have moved since the run.
    progress = traitlets.Dict().tag(sync=True)
    trouble = traitlets.Unicode().tag(sync=True)

    @contextmanager
    def busy(self, doing: str = "Running", patience: float = PATIENCE) -> Iterator[None]:
        """If the block takes a noticeable time, show who is at work and for how long."""

        def report(seconds: float) -> None:
            nodes = nodes_at_work()[:8]
            is_stuck = seconds > patience
            self.progress = {"doing": doing, "nodes": nodes, "seconds": seconds, "stuck": is_stuck}

        try:
            with reporting(report):
                yield
        finally:
            self.progress = {}
