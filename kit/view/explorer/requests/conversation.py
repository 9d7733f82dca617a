"""Continue a conversation with the message that a person types."""

from typing import Any

from kit.record.snapshot import is_same
from kit.text.messages import as_chat
from kit.view.explorer.session import Session


class Conversation:
    """Each message starts a turn. `key` is the key of the state that holds the messages."""

    def __init__(self, session: Session, key: str) -> None:
        self.session, self.key = session, key
        self._used = session.inputs.values  # The inputs of the last turn.
        session.handlers |= {"say": self.say, "restart": session.clear}
        session.widget.has_message_box = True
        session.widget.observe(self._note_inputs, ["version", "stale"])

    def say(self, text: str) -> None:
        session, values = self.session, self.session.inputs.values
        earlier = session.turns_with_runs
        messages = [{"role": "user", "content": text}]
        if earlier:  # The state has the other inputs already, and nodes may have changed them.
            keys = {key: new for key, new in values.items() if not is_same(new, self._used[key])}
        else:
            keys, messages = values, _without_question(values.get(self.key, [])) + messages
        with session.widget.busy():
            after = earlier[-1].run if earlier else None
            turn = session.source.run(values, keys | {self.key: messages}, after)
        if not session.was_refused(turn):
            session.has_typed_messages = True
            session.add_turn(turn, earlier)

    def _note_inputs(self, _: Any) -> None:
        if not self.session.widget.stale:
            self._used = self.session.inputs.values


def _without_question(opening: Any) -> list[Any]:
    """The opening messages without the user's last one, which a typed message replaces."""
    messages = list(opening) if isinstance(opening, list) else [opening]
    return messages[:-1] if messages and _is_from_user(messages[-1]) else messages


def _is_from_user(message: Any) -> bool:
    if isinstance(message, tuple):
        return message[0] in ("user", "human")
    chat = as_chat(message)
    return chat.role == "user" if chat else isinstance(message, str)
