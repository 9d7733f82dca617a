"""Continue the run on show when the page asks: answer its pause, or fork it."""

import json
from ast import literal_eval
from contextlib import suppress
from typing import Any

from kit.text.values import format_value
from kit.view.explorer.running.graph_source import try_run
from kit.view.explorer.session import Session
from kit.view.page.turn import Turn

_CONSTANTS = {"true": True, "false": False, "none": None, "null": None}


class ResumeAndFork:
    """Handles the page's requests to resume or fork a run, and to undo either."""

    def __init__(self, session: Session) -> None:
        self.session, self.widget = session, session.widget
        session.handlers |= {
            "resume": self.resume,
            "unanswer": self.unanswer,
            "fork": self.fork,
            "unfork": lambda: session.show_fork(None),
        }

    def resume(self, text: str, in_fork: bool = False, version: int | None = None) -> None:
        """Answer a pause. `version` tells which page the person saw when they answered."""
        paused = self._shown(in_fork, version)
        if paused is None or (run := paused.run) is None or run.outcome != "paused":
            return
        answer = parse_typed(text)
        with self.widget.busy():
            turn = try_run(lambda: run.resume(answer), self.session.source.results)
        if not self.session.was_refused(turn):
            self._replace_shown(turn._replace(paused=paused, answer=answer), in_fork)

    def unanswer(self, in_fork: bool = False, version: int | None = None) -> None:
        """Go back to the last pause, so that it can be answered in another way."""
        if (turn := self._shown(in_fork, version)) and turn.paused:
            self._replace_shown(turn.paused, in_fork)

    def fork(self, step: int, key: str, text: str) -> None:
        session = self.session
        if (run := session.current.run) is None:
            return
        value = parse_typed(text)
        if run.wiring.schema.hints[key] == "str" and not isinstance(value, str):
            value = text
        with self.widget.busy():
            turn = try_run(lambda: run.fork(step, {key: value}), session.source.results)
        if turn.run and session.source.runner.writes_to_thread:  # The thread now ends in the fork.
            self._replace_shown(turn, in_fork=False)
        else:
            session.show_fork(turn, f"Fork: {key} = {format_value(value, 40)} after step {step}")

    def _shown(self, in_fork: bool, version: int | None) -> Turn | None:
        """The turn that a request is about, or None if the page has changed since it was sent."""
        if version not in (None, self.widget.version):
            return None
        return self.session.forked if in_fork else self.session.current

    def _replace_shown(self, turn: Turn, in_fork: bool) -> None:
        session = self.session
        if in_fork:
            session.show_fork(turn, self.widget.forked["title"])
        else:
            session.show_turns([*session.turns[: session.chosen], turn])


def parse_typed(text: str) -> Any:
    """Read typed text as a Python or JSON value, or return the text if it is neither."""
    if (word := text.strip().lower()) in _CONSTANTS:
        return _CONSTANTS[word]
    for parse in (literal_eval, json.loads):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return parse(text.strip())
    return text
