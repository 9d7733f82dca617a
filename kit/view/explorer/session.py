"""Run the graph and update the widget when a control moves or the page sends a request."""

from ast import literal_eval
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import ipywidgets as widgets

from kit.record.stored import Values
from kit.text.errors import format_error
from kit.text.values import format_value
from kit.view.explorer.controls import settings_of
from kit.view.explorer.decision_map import MOST_RUNS, Axis, DecisionMap
from kit.view.explorer.graph_source import SLOW_SECONDS, GraphSource, RunOrRefusal
from kit.view.explorer.inputs import Inputs
from kit.view.explorer.page_data import PageBuilder
from kit.view.explorer.widget import STUCK_SECONDS, RunWidget

MAP_SECONDS = 5


class Session:
    """Connects an explorer's controls, graph and widget. `current` is the run that is shown."""

    def __init__(
        self, source: GraphSource, inputs: Inputs, show: Sequence[str], *, run_button: bool
    ) -> None:
        self.source = source
        self.inputs = inputs
        self.page_builder = PageBuilder(show)
        self.current = self.opening = source.run(inputs.values)
        self.forked: RunOrRefusal | None = None
        self.map: DecisionMap | None = None
        self.fault: Exception | None = None  # The last error in the kit's own code.
        self._on_request = run_button
        self._times: deque[float] = deque(maxlen=2)
        self._is_setting = False  # A control is being moved by the session, not by the learner.

        axes = [name for name, control in inputs.controls.items() if settings_of(control)]
        self.widget = RunWidget(show=list(show), axes=axes)
        self.widget.on_msg(lambda _, request, __: self.answer(request))
        self.button = widgets.Button(description="Run", icon="play")
        self.button.on_click(lambda _: self.run())
        for control in inputs.controls.values():
            control.observe(self._on_control_change, "value")
        self._show_run(self.current)

    @property
    def waits_for_button(self) -> bool:
        """Tell whether the graph runs only when Run is pressed.

        That is so if it was asked for, if a model was called, or if the last two runs were slow.
        One slow run after a quick one may only mean that the machine was busy.
        """
        return self._on_request or min(self._times) > SLOW_SECONDS

    def disconnect_controls(self) -> None:
        """Stop listening to the controls. A caller's own control may outlive the explorer."""
        for control in self.inputs.controls.values():
            control.unobserve(self._on_control_change, "value")

    def run(self) -> None:
        """Run the graph with the current values of the controls, and show the run."""
        with self._showing_errors():
            with self.widget.busy():
                self._follow_limit()
                run_or_refusal = self.source.run(self.inputs.values)
            self._show_run(run_or_refusal)

    def answer(self, request: Values) -> None:
        """Handle a request from the page. Its `do` names the action, and the rest are arguments."""
        handlers: Values = {
            "resume": self._resume,
            "fork": self._fork,
            "unfork": lambda: self._show_fork(None),
            "map": self._draw_map,
            "pick": self._pick_cell,
        }
        with self._showing_errors():
            handlers[request["do"]](**{key: value for key, value in request.items() if key != "do"})

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """Show an error in the widget. Otherwise it would go to a log that nobody opens."""
        self.widget.error_text = ""
        try:
            yield
        except Exception as error:
            self.fault = error
            self.widget.error_text = f"The explorer could not show this. {format_error(error)}"

    def _on_control_change(self, change: Any) -> None:
        if self._is_setting:
            return
        axes = [self.inputs.controls[axis.name] for axis in self.map.axes] if self.map else []
        if change.owner not in axes:
            self.map, self.widget.map = None, {}
        self._run_or_wait()

    def _run_or_wait(self) -> None:
        if self.waits_for_button:
            self.widget.stale = True
        else:
            self.run()

    def _set_controls(self, values: Values) -> None:
        """Move controls without starting a run."""
        self._is_setting = True
        try:
            for name, value in values.items():
                self.inputs.controls[name].value = value
        finally:
            self._is_setting = False

    def _follow_limit(self) -> None:
        """Move the `max_steps` slider to a rebuilt graph's limit, unless the learner moved it."""
        slider, before = self.inputs.controls["max_steps"], self.source.graph.max_steps
        with suppress(Exception):  # The run will say why the graph cannot be built.
            limit = self.source.build(self.inputs.values).max_steps
            if isinstance(slider, widgets.IntSlider) and slider.value == before != limit:
                slider.max = max(slider.max, limit)
                self._set_controls({"max_steps": limit})

    def _show_run(self, run_or_refusal: RunOrRefusal) -> None:
        self.current, self.forked = run_or_refusal, None
        self._on_request = self._on_request or run_or_refusal.called_a_model
        self._times.append(run_or_refusal.seconds)
        self.button.layout.display = None if self.waits_for_button else "none"
        page_data = self.page_builder.build(self.source.graph.wiring, run_or_refusal)
        with self.widget.hold_sync():
            self.widget.picture, self.widget.page_data = self.page_builder.picture, page_data
            if "predict" in self.widget.show:
                self.widget.question += 1
            self.widget.stale, self.widget.forked = False, {}
            self.widget.cell = self.map.cell_of(self.inputs.values) if self.map else []

    def _show_fork(self, run_or_refusal: RunOrRefusal | None, title: str = "") -> None:
        """Show a forked run beside the current one. None removes it."""
        wiring = self.source.graph.wiring
        self.forked = run_or_refusal
        forked: Values = {}
        if run_or_refusal:
            forked = self.page_builder.build(wiring, run_or_refusal) | {"title": title}
        # The first run is drawn again, because the fork may have revealed an edge.
        page_data = self.page_builder.build(wiring, self.current)
        with self.widget.hold_sync():
            self.widget.picture, self.widget.page_data = self.page_builder.picture, page_data
            self.widget.forked = forked

    def _resume(self, text: str, in_fork: bool = False) -> None:
        paused = (self.forked if in_fork and self.forked else self.current).run
        if paused is None or paused.outcome != "paused":
            return  # The button was pressed twice.
        with self.widget.busy():
            run_or_refusal = self.source.try_run(lambda: paused.resume(_parse_value(text)))
        if in_fork:
            self._show_fork(run_or_refusal, self.widget.forked["title"])
        else:
            self._show_run(run_or_refusal)

    def _fork(self, step: int, key: str, text: str) -> None:
        if (run := self.current.run) is None:
            return
        value = _parse_value(text)
        if run.wiring.schema.hints[key] == "str" and not isinstance(value, str):
            value = text
        with self.widget.busy():
            run_or_refusal = self.source.try_run(lambda: run.fork(step, {key: value}))
        self._show_fork(
            run_or_refusal, f"Fork: {key} = {format_value(value, 40)} after step {step}"
        )

    def _draw_map(self, rows: str, columns: str) -> None:
        """Run the graph for many values of two inputs, and show the decision map."""
        values = self.inputs.values
        axes = [Axis(name, settings_of(self.inputs.controls[name])) for name in (rows, columns)]
        budget = min(MOST_RUNS, int(MAP_SECONDS / max(self.current.seconds, 1e-6)))

        def route_of(pair: Values) -> str:
            run_or_refusal = self.source.run(values | pair)
            if run_or_refusal.called_a_model:
                self._on_request = True
                raise ValueError("A map would call the model many times, so it was stopped.")
            return self.source.route_of(run_or_refusal)

        try:
            if self.waits_for_button:
                raise ValueError("A map takes many runs, and this graph runs only on request.")
            with self.widget.busy("Drawing the map", stuck_seconds=MAP_SECONDS + STUCK_SECONDS):
                self.map = DecisionMap(axes[0], axes[1], route_of, budget)
            self.widget.map, self.widget.cell = self.map.table(), self.map.cell_of(values)
        except ValueError as refusal:
            self.map, self.widget.map = None, {"refusal": str(refusal)}
        with suppress(Exception):  # The map may have built other graphs. Go back to the shown one.
            self.source.build(values)

    def _pick_cell(self, cell: list[int]) -> None:
        """Set the controls to the values of a cell in the decision map."""
        if self.map:
            self._set_controls(self.map.values_in(cell))
            self._run_or_wait()


def _parse_value(text: str) -> Any:
    """Read typed text as a Python literal, or return the text if it is not one."""
    try:
        return literal_eval(text.strip())
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text
