"""Draw the decision map when the page asks for it, and keep it in step with the controls."""

from contextlib import suppress
from typing import Any

from kit.record.run import Run
from kit.record.snapshot import is_same
from kit.record.stored import Values
from kit.text.names import step_label
from kit.text.translation import tr
from kit.view.explorer.inputs.controls import settings_of
from kit.view.explorer.requests.decision_map import MOST_RUNS, Axis, DecisionMap
from kit.view.explorer.running.watchdog import RanTooLong, time_limit
from kit.view.explorer.session import Session
from kit.view.explorer.viewer import STUCK_SECONDS
from kit.view.page.turn import Turn
from kit.view.picture.result_line import describe_result

MAP_SECONDS = 5


class MapRequests:
    def __init__(self, session: Session) -> None:
        self.session, self.widget = session, session.widget
        self.map: DecisionMap | None = None
        self._others: Values = {}  # The inputs that were the same in all of the map's runs.
        session.handlers |= {"map": self.draw, "pick": self.pick}
        self.widget.observe(self._follow_controls, ["version", "stale"])

    def draw(self, rows: str, columns: str) -> None:
        """Run the graph for many values of two inputs, and show the decision map."""
        session, values = self.session, self.session.inputs.values
        axes = [Axis(name, settings_of(session.inputs.controls[name])) for name in (rows, columns)]
        budget = min(MOST_RUNS, int(MAP_SECONDS / max(session.current.seconds, 1e-6)))

        def route_of(pair: Values) -> str:
            turn = session.source.run(values | pair)
            session.note_cost(turn)
            if session.waits_for_button:
                raise ValueError(tr("A map would call the model many times, so it was stopped."))
            return self._name_route(turn)

        try:
            if session.waits_for_button:
                raise ValueError(tr("A map takes many runs, and this graph runs only on request."))
            stuck_seconds = MAP_SECONDS + STUCK_SECONDS
            with self.widget.busy(tr("Drawing the map"), stuck_seconds), time_limit():
                self.map = DecisionMap(axes[0], axes[1], route_of, budget)
            self._others = {key: old for key, old in values.items() if key not in (rows, columns)}
            self.widget.map, self.widget.cell = self.map.table(), self.map.cell_of(values)
        except (ValueError, RanTooLong) as refusal:
            self.map, self.widget.map = None, {"refusal": str(refusal)}
        with suppress(Exception):  # The map may have built other graphs. Go back to the shown one.
            session.source.build(values)

    def pick(self, cell: list[int]) -> None:
        """Set the controls to the values of a cell."""
        if self.map:
            self.session.set_controls(self.map.values_in(cell))
            self.session.run_or_wait()

    def _follow_controls(self, _: Any) -> None:
        """Mark the cell of the current inputs, or remove a map that was drawn for others."""
        if self.map:
            values = self.session.inputs.values
            if not all(is_same(values[key], old) for key, old in self._others.items()):
                self.map, self.widget.map = None, {}
            self.widget.cell = self.map.cell_of(values) if self.map else []

    def _name_route(self, turn: Turn) -> str:
        """Name a run's route. Numbers in its result are left out, or every cell would differ."""
        run = turn.run
        if run is None:
            return turn.result.line
        if run.outcome == "step_limit":
            return "step_limit"
        results = self.session.source.results
        keys = [key for key in results if type(run.last_state.get(key)) not in (int, float)]
        return describe_result(run, keys)._replace(path=_whole_path(run)).line


def _whole_path(run: Run) -> str:
    """Write every step, with the path inside each subgraph: `check [read → flag] → pay`."""
    steps = (
        step_label(
            _quoted_if_unclear(task.node) + (f" [{_whole_path(task.inner)}]" if task.inner else "")
            for task in step.tasks
        )
        for step in run.steps
    )
    return " → ".join(steps) or tr("(no node ran)")


def _quoted_if_unclear(name: str) -> str:
    """Keep one node that is named `a + b` apart from the two nodes `a` and `b` in one step."""
    return repr(name) if any(sign in name for sign in "+×→[]") else name
