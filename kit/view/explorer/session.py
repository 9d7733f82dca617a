"""Run the graph and show the run when a control moves or the Run button is pressed."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

import ipywidgets as widgets

from kit.record.stored import Values
from kit.text.names import join_sentences
from kit.text.translation import tr, tr_as
from kit.text.values import format_end
from kit.view.explorer.inputs.controls import settings_of
from kit.view.explorer.inputs.inputs import Inputs
from kit.view.explorer.running.graph_source import GraphSource
from kit.view.explorer.running.opening_code import EditedFunctions
from kit.view.explorer.running.watchdog import IS_FIRST_RUN_TYPICAL
from kit.view.explorer.viewer import Viewer
from kit.view.page.turn import Turn, open_pause
from kit.view.picture.result_line import ResultLine

SLOW_SECONDS = 0.5  # A run that takes longer cannot follow a slider.

# The cost of a run decides when the graph runs:
#   unknown     at the start and whenever a control moves, until a run is slow or calls a model
#   cheap       the same, even if it calls a model
#   on_request  at the start, and then only when Run is pressed
#   costly      only when Run is pressed
Cost = Literal["unknown", "cheap", "on_request", "costly"]


class Session(Viewer):
    """A viewer with a graph and controls. It decides when the graph runs."""

    def __init__(
        self, source: GraphSource, inputs: Inputs, show: Sequence[str], cost: Cost
    ) -> None:
        super().__init__(show, source.runner.wiring)
        self.source = source
        self.inputs = inputs
        self.cost = cost
        self.has_typed_messages = False  # If so, moving a control must not start a new run.
        self._saved_turns: Sequence[Turn] = ()
        self._edited = EditedFunctions()
        self._times: deque[float] = deque([0], maxlen=2)  # The seconds of the last two runs.
        self._is_setting = False  # A control is being moved by the session, not by the learner.

        self.widget.axes = [name for name, each in inputs.controls.items() if settings_of(each)]
        self.button = widgets.Button(description=tr_as("button", "Run"), icon="play")
        self.button.on_click(lambda _: self.run())
        for control in inputs.controls.values():
            control.observe(self._on_control_change, "value")

    def open(self, earlier: Sequence[Turn] = ()) -> None:
        """Show the turns that a thread already has, or make the first run unless it is costly."""
        self._saved_turns = earlier
        if earlier or self.cost == "costly" or self.inputs.needs_a_message:
            self.clear()
        else:
            if IS_FIRST_RUN_TYPICAL:  # Then it alone can bring up the Run button.
                self._times.clear()
            self.add_turn(self.source.run(self.inputs.values))
        self.opening = self.current  # What was shown before any control moved.

    def clear(self) -> None:
        """Show the graph with no run, or with only the turns that its thread had."""
        action = tr("Send a message.") if self.inputs.needs_a_message else tr("Press Run.")
        if messages := self.inputs.values.get(self.inputs.message_key or ""):
            action = tr(
                "Press Run to start from {messages}, or send a message.",
                messages=format_end(messages, 200),
            )
        self.has_typed_messages = self.widget.stale = False
        detail = join_sentences(tr("Nothing has run yet."), action)
        nothing = Turn(ResultLine("not_run", detail=detail))
        self.show_turns(self._saved_turns or [nothing])

    @property
    def waits_for_button(self) -> bool:
        """Tell whether the graph runs only when Run is pressed.

        That is so if it was asked for, if a model was called, or if the last two runs were slow.
        One slow run after a quick one may only mean that the machine was busy.
        """
        is_asked_for = self.cost in ("on_request", "costly") or self.has_typed_messages
        return is_asked_for or min(self._times) > SLOW_SECONDS

    @property
    def turns_with_runs(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.run]

    def disconnect_controls(self) -> None:
        """Stop listening to the controls. A caller's own control may outlive the explorer."""
        for control in self.inputs.controls.values():
            control.unobserve(self._on_control_change, "value")

    def run(self) -> None:
        """Run the graph with the current values of the controls, and show the run."""
        with self.showing_errors():
            earlier = self.turns_with_runs if self.source.runner.has_thread else []
            after = earlier[-1].run if earlier else None
            if after and open_pause(after):
                self.widget.error_text = tr("The thread is paused. Answer the pause, and then run.")
                return
            with self.widget.busy():
                self._follow_limit()
                turn = self.source.run(self.inputs.values, after=after)
            if not (earlier and self.was_refused(turn)):
                self.has_typed_messages = False
                self.add_turn(turn, earlier)

    def run_or_wait(self) -> None:
        if self.waits_for_button or self.inputs.needs_a_message:
            self.widget.stale = self.current.result.outcome != "not_run"
        else:
            self.run()

    def add_turn(self, turn: Turn, earlier: Sequence[Turn] = ()) -> None:
        """Show a run that used the current values of the controls."""
        self.wiring = self.source.runner.wiring
        self._times.append(turn.seconds)
        with self.widget.hold_sync():
            self.show_turns([*earlier, turn])
            self.widget.stale = False

    def show_turns(self, turns: Sequence[Turn]) -> None:
        self.note_cost(turns[-1])
        self.widget.edited = self._edited.used_by(self.wiring)
        is_waiting = self.waits_for_button or turns[-1].result.outcome == "not_run"
        has_button = is_waiting and not self.inputs.needs_a_message
        self.button.layout.display = None if has_button else "none"
        super().show_turns(turns)

    def note_cost(self, turn: Turn) -> None:
        if self.cost == "unknown" and turn.called_a_model:
            self.cost = "on_request"

    def was_refused(self, turn: Turn) -> bool:
        """If a turn has no run, say why in a note, so that the run on show is kept."""
        if turn.run is None:
            self.widget.error_text = turn.result.detail
        return turn.run is None

    def set_controls(self, values: Values) -> None:
        """Move controls without starting a run."""
        self._is_setting = True
        try:
            for name, value in values.items():
                self.inputs.controls[name].value = value
        finally:
            self._is_setting = False

    def _on_control_change(self, _: Any) -> None:
        if not self._is_setting:
            self.run_or_wait()

    def _follow_limit(self) -> None:
        """Move the `max_steps` slider to a rebuilt graph's limit, unless the learner moved it."""
        slider, before = self.inputs.controls.get("max_steps"), self.source.runner.max_steps
        with suppress(Exception):  # The run will say why the graph cannot be built.
            limit = self.source.build(self.inputs.values).max_steps
            if isinstance(slider, widgets.IntSlider) and slider.value == before != limit:
                slider.max = max(slider.max, limit)
                self.set_controls({"max_steps": limit})
