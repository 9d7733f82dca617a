"""Continue the run on show when the page asks: answer its pause, or fork it."""

from collections.abc import Sequence
from typing import Any

from kit.record.run import Run
from kit.record.stored import peek
from kit.text.translation import tr
from kit.text.values import format_value
from kit.view.explorer.inputs.typed_text import typed_value, user_message
from kit.view.explorer.running.graph_source import try_run
from kit.view.explorer.session import Session
from kit.view.page.parts import chat_keys
from kit.view.page.review import review_in
from kit.view.page.turn import Turn, open_pause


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

    def resume(
        self,
        text: str = "",
        choices: Sequence[Sequence[str]] = (),
        in_fork: bool = False,
        version: int | None = None,
    ) -> None:
        """Answer a pause with a typed text or, in a review, with a choice for each tool call.

        `version` tells which page the person saw when they answered.
        """
        paused = self._shown(in_fork, version)
        if paused is None or (run := paused.run) is None or run.outcome != "paused":
            return
        try:
            answer = _answer_to(run, text, choices)
        except ValueError as refusal:
            self.widget.error_text = str(refusal)
            return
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
        if not text.strip():
            self.widget.error_text = tr(
                'Type a value for {key}. For an empty text, type "".', key=key
            )
            return
        old = peek(run.stored_state(step).get(key))
        value = _forked_value(text, old, run.wiring.schema.hints[key])
        title = tr(
            "Fork: {key} = {value} after step {step}",
            key=key,
            value=format_value(value, 40),
            step=step,
        )
        if key in chat_keys(run) and not isinstance(value, list):
            text = value if isinstance(value, str) else text
            title = tr(
                "Fork: the user adds {text} after step {step}",
                text=format_value(text, 40),
                step=step,
            )
            value = [*(old or ()), user_message(text, session.source.runner, key, old or ())]
        with self.widget.busy():
            turn = try_run(lambda: run.fork(step, {key: value}), session.source.results)
        session.show_fork(turn, title)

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


def _answer_to(run: Run, text: str, choices: Sequence[Sequence[str]]) -> Any:
    pause = open_pause(run)
    review = review_in(pause) if pause else None
    return review.answer(choices) if review else typed_value(text)


def _forked_value(text: str, old: Any, hint: object) -> Any:
    """The typed value. Where the key holds a text, `12` and `true` stay text."""
    value = typed_value(text)
    may_be_none = value is None and hint != "str"
    holds_text = hint in ("str", "str | None") or type(old) is str
    return text if holds_text and not isinstance(value, str) and not may_be_none else value
