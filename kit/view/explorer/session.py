"""What an explorer does when a control moves, or when the page asks for something."""

from ast import literal_eval
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import ipywidgets as widgets

from kit.engine.schema import Values
from kit.text.errors import format_error
from kit.text.values import format_value
from kit.view.explorer.controls import settings_of
from kit.view.explorer.decision_map import MOST_RUNS, Axis, DecisionMap
from kit.view.explorer.graph_source import SLOW, Attempt, Subject
from kit.view.explorer.inputs import Inputs
from kit.view.explorer.page_data import Scenes
from kit.view.explorer.widget import PATIENCE, Stage

MAP_SECONDS = 5


class Session:
    """Holds the run on show. It starts with the opening run."""

    def __init__(
        self, subject: Subject, inputs: Inputs, show: Sequence[str], *, run_button: bool
    ) -> None:
        self.subject = subject
        self.inputs = inputs
        self.scenes = Scenes(show)
        self.attempt = self.opening = subject.attempt(inputs.values)
        self.forked: Attempt | None = None
        self.map: DecisionMap | None = None
        self.fault: Exception | None = None  # The last error in the kit's own code.
        self._on_request = run_button
        self._times: deque[float] = deque(maxlen=2)
        self._is_setting = False  # A control is being moved by the session, not by the learner.

        axes = [name for name, control in inputs.controls.items() if settings_of(control)]
        self.stage = Stage(show=list(show), axes=axes)
        self.stage.on_msg(lambda _, request, __: self.answer(request))
        self.button = widgets.Button(description="Run", icon="play")
        self.button.on_click(lambda _: self.run())
        for control in inputs.controls.values():
            control.observe(self._moved, "value")
        self._present(self.attempt)

    @property
    def waits_for_button(self) -> bool:
        """One slow run after a quick one may be only a busy machine, so it takes two."""
        return self._on_request or min(self._times) > SLOW

    def let_go(self) -> None:
        """A lesson's own control may outlive the explorer."""
        for control in self.inputs.controls.values():
            control.unobserve(self._moved, "value")

    def run(self) -> None:
        with self._guarded():
            with self.stage.busy():
                self._follow_limit()
                attempt = self.subject.attempt(self.inputs.values)
            self._present(attempt)

    def answer(self, request: Values) -> None:
        """Do what the page asks: `request["do"]` names the job, and the rest are its arguments."""
        jobs: Values = {
            "resume": self._resume,
            "fork": self._fork,
            "unfork": lambda: self._present_fork(None),
            "map": self._draw_map,
            "pick": self._pick,
        }
        with self._guarded():
            jobs[request["do"]](**{key: value for key, value in request.items() if key != "do"})

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """An error in a callback would go to a log that nobody opens."""
        self.stage.trouble = ""
        try:
            yield
        except Exception as error:
            self.fault = error
            self.stage.trouble = f"The explorer could not show this. {format_error(error)}"

    def _moved(self, change: Any) -> None:
        if self._is_setting:
            return
        axes = [self.inputs.controls[axis.name] for axis in self.map.axes] if self.map else []
        if change.owner not in axes:
            self.map, self.stage.map = None, {}
        self._run_or_wait()

    def _run_or_wait(self) -> None:
        if self.waits_for_button:
            self.stage.stale = True
        else:
            self.run()

    def _set(self, values: Values) -> None:
        self._is_setting = True
        try:
            for name, value in values.items():
                self.inputs.controls[name].value = value
        finally:
            self._is_setting = False

    def _follow_limit(self) -> None:
        """A workflow works out its own limit. A slider that was left on it moves along with it."""
        slider, before = self.inputs.controls["max_steps"], self.subject.graph.max_steps
        with suppress(Exception):  # The attempt will say why the graph cannot be built.
            limit = self.subject.build(self.inputs.values).max_steps
            if isinstance(slider, widgets.IntSlider) and slider.value == before != limit:
                slider.max = max(slider.max, limit)
                self._set({"max_steps": limit})

    def _present(self, attempt: Attempt) -> None:
        self.attempt, self.forked = attempt, None
        self._on_request = self._on_request or attempt.called_a_model
        self._times.append(attempt.seconds)
        self.button.layout.display = None if self.waits_for_button else "none"
        scene = self.scenes.of(self.subject.graph.wiring, attempt)
        with self.stage.hold_sync():
            self.stage.picture, self.stage.scene = self.scenes.picture, scene
            if "predict" in self.stage.show:
                self.stage.question += 1
            self.stage.stale, self.stage.forked = False, {}
            self.stage.cell = self.map.cell_of(self.inputs.values) if self.map else []

    def _present_fork(self, attempt: Attempt | None, title: str = "") -> None:
        wiring = self.subject.graph.wiring
        self.forked = attempt
        forked = self.scenes.of(wiring, attempt) | {"title": title} if attempt else {}
        scene = self.scenes.of(wiring, self.attempt)  # The fork may have revealed an edge.
        with self.stage.hold_sync():
            self.stage.picture, self.stage.scene = self.scenes.picture, scene
            self.stage.forked = forked

    def _resume(self, text: str, in_fork: bool = False) -> None:
        paused = (self.forked if in_fork and self.forked else self.attempt).run
        if paused is None or paused.outcome != "paused":
            return  # The button was pressed twice.
        with self.stage.busy():
            attempt = self.subject.outcome_of(lambda: paused.resume(_typed(text)))
        if in_fork:
            self._present_fork(attempt, self.stage.forked["title"])
        else:
            self._present(attempt)

    def _fork(self, step: int, key: str, text: str) -> None:
        if (run := self.attempt.run) is None:
            return
        value = _typed(text)
        if run.wiring.schema.hints[key] is str and not isinstance(value, str):
            value = text
        with self.stage.busy():
            attempt = self.subject.outcome_of(lambda: run.fork(step, {key: value}))
        self._present_fork(attempt, f"Fork: {key} = {format_value(value, 40)} after step {step}")

    def _draw_map(self, rows: str, columns: str) -> None:
        values = self.inputs.values
        axes = [Axis(name, settings_of(self.inputs.controls[name])) for name in (rows, columns)]
        budget = min(MOST_RUNS, int(MAP_SECONDS / max(self.attempt.seconds, 1e-6)))

        def route_of(pair: Values) -> str:
            attempt = self.subject.attempt(values | pair)
            if attempt.called_a_model:
                self._on_request = True
                raise ValueError("A map would call the model many times, so it was stopped.")
            return self.subject.route_of(attempt)

        try:
            if self.waits_for_button:
                raise ValueError("A map takes many runs, and this graph runs only on request.")
            with self.stage.busy("Drawing the map", patience=MAP_SECONDS + PATIENCE):
                self.map = DecisionMap(axes[0], axes[1], route_of, budget)
            self.stage.map, self.stage.cell = self.map.table(), self.map.cell_of(values)
        except ValueError as refusal:
            self.map, self.stage.map = None, {"refusal": str(refusal)}
        with suppress(Exception):  # Back to the graph on show, if the map built others.
            self.subject.build(values)

    def _pick(self, cell: list[int]) -> None:
        if self.map:
            self._set(self.map.values_in(cell))
            self._run_or_wait()


def _typed(text: str) -> Any:
    """What the learner typed: a Python value if it is one, and else the text itself."""
    try:
        return literal_eval(text.strip())
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text
