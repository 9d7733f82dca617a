"""Write a value as `repr` does, but stop early, and write a chat message as what was said."""

import reprlib
from enum import Enum
from itertools import islice
from typing import Any

from kit.text.messages import ChatMessage, as_chat, is_plain_message
from kit.text.names import code_name


class ShortRepr(reprlib.Repr):
    def __init__(self, most: int) -> None:
        super().__init__()
        self.fillvalue = "…"
        self.maxlevel = 4
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = 12
        self.maxother = 10 * most  # The text is cut again after its addresses are removed.
        self.maxstring = most

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, Enum):
            return code_name(x)
        if type(x) is int and x.bit_length() > 10_000:  # Python cannot print a very long int.
            return "<a huge number>"
        if type(x) is str:
            return repr(x[: self.maxstring])
        if is_plain_message(x) and level >= 0 and (chat := as_chat(x)):
            return self._message(x, chat, level)
        if isinstance(x, dict) and level > 0:  # In its own order, which reprlib would sort.
            pairs = [
                f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}"
                for key, value in islice(x.items(), self.maxdict)
            ]
            return "{" + ", ".join(pairs + ["…"] * (len(x) > self.maxdict)) + "}"
        return super().repr1(x, level)

    def _message(self, given: Any, chat: ChatMessage, level: int) -> str:
        """Who spoke and what they said, without the keys and ids around it."""
        # A dict is shown with the role and the content as the user wrote them.
        is_dict = isinstance(given, dict)
        role, content = (given["role"], given.get("content")) if is_dict else (chat.role, chat.text)
        if type(given) is dict and isinstance(content, list):
            content = chat.text
        said = [self.repr1(content, level - 1)] if content or not chat.tool_calls else []
        said += [f"calls {c.name} {self.repr1(c.args, level - 1)}" for c in chat.tool_calls]
        return f"{role}: {', '.join(said)}"


class FullRepr(ShortRepr):
    """Stops when it has written `most` characters, so that a huge value is still quick."""

    def __init__(self, most: int) -> None:
        super().__init__(most)
        self.maxlevel = 12
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = self.maxlong = most // 3
        self._room = most

    def repr1(self, x: Any, level: int) -> str:
        if (room := self._room) <= 0:
            return "…"
        text = super().repr1(x, level)
        self._room = room - len(text) - 2
        return text
