"""Use every open explorer as a learner would, to find errors that only a control can cause."""

import io
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

import ipywidgets as widgets

from kit.text.values import format_value
from kit.view.explorer import open_explorers
from kit.view.explorer.explorer import Explorer
from kit.view.explorer.inputs.controls import settings_of
from kit.view.explorer.session import Session


class BrokenExplorer(Exception):
    """A run failed unexpectedly, or the kit raised an error, after a control was used."""


def drive_explorers() -> None:
    """Move every control and press every button. Each control ends where it began.

    An explorer that continues a thread of the user's is only looked through, and not run.
    """
    for explorer in list(open_explorers.explorers):
        session = explorer.session
        with redirect_stdout(io.StringIO()):  # Nodes may print.
            for turn in range(len(session.turns)):
                session.handle_request({"do": "choose", "turn": turn})
            if isinstance(session, Session) and not session.source.runner.has_thread:
                _move_controls(explorer, session)
                _press_buttons(session)
        if fault := session.fault:
            raise BrokenExplorer(f"The kit broke behind this explorer.\n{explorer!r}") from fault


def _move_controls(explorer: Explorer, session: Session) -> None:
    """Try several values of each control, and raise if a run fails unexpectedly."""
    if session.inputs.needs_a_message:
        return
    failures_are_expected = explorer.may_fail or session.opening.result.outcome == "failed"
    is_slow = session.waits_for_button
    for name, control in session.inputs.controls.items():
        opening = control.value
        others = [value for value in _values_to_try(control) if value != opening]
        for value in others[-1:] if is_slow else others:
            control.value = value
            if session.widget.stale:
                session.button.click()
            if session.current.result.outcome == "failed" and not failures_are_expected:
                raise BrokenExplorer(
                    f"With {name}={format_value(value)} the run failed: "
                    f"{session.current.result.detail} "
                    f"If the lesson means it to, pass may_fail=True.\n{explorer!r}"
                )
        control.value = opening
    session.button.click()


def _values_to_try(control: Any) -> Iterator[Any]:
    """Yield every option of a choice, a slider's ends and middle, or a few other values."""
    settings = settings_of(control)
    if settings and isinstance(settings[0], tuple):
        yield from (pair[1] for pair in settings if isinstance(pair, tuple))
    elif settings:
        yield from (settings[-1], settings[0], settings[len(settings) // 2])
    elif isinstance(control, (widgets.SelectMultiple, widgets.IntRangeSlider)):
        yield control.value[:1] * (1 + isinstance(control, widgets.IntRangeSlider))
    elif type(control.value) is str:
        yield from ("", f"{control.value} 审批 <b>")
    elif type(control.value) in (int, float):
        yield control.value + 1


def _press_buttons(session: Session) -> None:
    """Use the map, fork, resume and Send buttons. A node may refuse the values that are sent."""
    widget, run = session.widget, session.current.run
    if "map" in widget.show and len(widget.axes) > 1:
        session.handle_request({"do": "map", "rows": widget.axes[0], "columns": widget.axes[1]})
        opening = session.inputs.values
        session.handle_request({"do": "pick", "cell": [0, 0]})
        for name in widget.axes[:2]:
            session.inputs.controls[name].value = opening[name]
    if run and widget.page_data.get("fork", {}).get("steps"):
        key = widget.page_data["fork"]["keys"][0]
        session.handle_request(
            {"do": "fork", "step": 0, "key": key, "text": repr(run.state.get(key))}
        )
        session.handle_request({"do": "unfork"})
    if "resume" in widget.show and session.current.result.outcome == "paused":
        review = widget.page_data["pause"]["review"] or []
        choices = [(action["decisions"][0], action["args"]) for action in review]
        session.handle_request({"do": "resume", "text": "True", "choices": choices})
        session.handle_request({"do": "unanswer"})
    if widget.has_message_box:
        session.handle_request({"do": "say", "text": "Hello", "drop_question": True})
        session.handle_request({"do": "restart"})
        if not session.inputs.needs_a_message:
            session.button.click()
