"""Continue a conversation with the message that a person types."""

from typing import Any

from kit.record.snapshot import is_same
from kit.record.stored import peek
from kit.text.translation import tr, tr_later
from kit.view.explorer.inputs.typed_text import input_message, is_from_user
from kit.view.explorer.session import Session
from kit.view.page.turn import Turn

_WOULD_DROP_THE_QUESTION = tr_later(
    "Your message was not sent, because the run is paused. Answer the pause first. "
    "A new message would start a new turn, and the paused work would never run."
)


class Conversation:
    """Each message starts a turn. `key` is the key of the state that holds the messages."""

    def __init__(self, session: Session, key: str) -> None:
        self.session, self.key = session, key
        self._used = session.inputs.values  # The inputs of the last turn.
        session.handlers |= {"say": self.say, "restart": session.clear}
        session.widget.has_message_box = True
        session.widget.observe(self._note_inputs, ["version", "stale"])

    def say(self, text: str, drop_question: bool = False) -> None:
        session, values = self.session, self.session.inputs.values
        earlier = session.turns_with_runs
        after = earlier[-1].run if earlier else None
        if earlier and _is_waiting(earlier[-1]) and not drop_question:
            session.widget.error_text = tr(_WOULD_DROP_THE_QUESTION)
            return
        if after:  # The state has the other inputs already, and nodes may have changed them.
            keys = {
                key: new for key, new in values.items() if not is_same(new, self._used.get(key))
            }
            others, kept = _as_list(peek(after.last_state.get(self.key, []))), []
        else:  # The message takes the place of the user's last one in the opening input.
            keys, others = values, _as_list(values.get(self.key, []))
            kept = others[:-1] if others and is_from_user(others[-1]) else others
        messages = [*kept, input_message(text, session.source.runner, self.key, others)]
        with session.widget.busy():
            turn = session.source.run(values, keys | {self.key: messages}, after)
        if not session.was_refused(turn):
            session.has_typed_messages = True
            session.add_turn(turn, earlier)

    def _note_inputs(self, _: Any) -> None:
        if not self.session.widget.stale:
            self._used = self.session.inputs.values


def _is_waiting(turn: Turn) -> bool:
    """Is it paused, or still paused because the step that took the answer failed?"""
    run, asked = turn.run, turn.paused and turn.paused.run
    if run and asked and run.outcome == "failed":
        return len(run.history) == len(asked.history)
    return run is not None and run.outcome == "paused"


def _as_list(messages: Any) -> list[Any]:
    return list(messages) if isinstance(messages, list) else [messages]
