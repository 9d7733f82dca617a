"""Show runs in the widget, one at a time. Nothing here runs a node."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from kit.record.stored import Values
from kit.record.wiring import Wiring
from kit.text.errors import format_error
from kit.view.explorer.page_data import PageBuilder
from kit.view.explorer.turn import Turn
from kit.view.explorer.widget import RunWidget
from kit.view.picture.turn_summary import TurnSummary, summarize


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
        except Exception as error:
            self.fault = error
            self.widget.error_text = f"The explorer could not show this. {format_error(error)}"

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
