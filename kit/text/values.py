"""Write any value as short text that is the same in every run and on every machine."""

import re
import reprlib
from enum import Enum
from itertools import islice
from typing import Any

from kit.text.messages import ChatMessage, as_chat
from kit.text.names import code_name

_MESSAGE_KEYS = {"role", "content", "tool_calls", "tool_call_id", "name", "id", "usage_metadata"}


def without_addresses(text: str) -> str:
    """Remove the memory addresses that Python writes in the `repr` of many objects."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def truncate(text: str, most: int) -> str:
    """Cut a text to at most `most` characters, and mark the cut with an ellipsis."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def one_line(text: str, most: int) -> str:
    """Truncate a text, and replace its line breaks and other control characters with spaces."""
    return "".join(c if c.isprintable() else " " for c in truncate(text, most))


def format_value(value: Any, most: int = 80) -> str:
    """Write a value as Python does, on one short line. A huge value is as quick as a small one."""
    return one_line(without_addresses(_ShortRepr(most).repr(value)), most)


def format_in_full(value: Any, most: int) -> str:
    """Like `format_value`, but every item that fits is written, and a text keeps its lines."""
    if type(value) is str and "\n" in value:
        text = f"'''{value[:most]}'''"
    else:
        text = without_addresses(_FullRepr(most).repr(value))
    return truncate(text, most).encode(errors="backslashreplace").decode()


def is_plain_message(value: Any) -> bool:
    """If this is a message, can it be written as one without hiding any of its keys?"""
    return type(value) is not dict or value.keys() <= _MESSAGE_KEYS


def format_unquoted(value: Any, most: int = 80) -> str:
    """Like `format_value`, but a text has no quotes."""
    is_text = type(value) is str and value.strip()
    return one_line(value, most) if is_text else format_value(value, most)


def format_end(value: Any, most: int) -> str:
    """Like `format_value`, but a long list shows its last item, which is what routers read."""
    text = format_value(value, most)
    if isinstance(value, list) and len(value) > 1 and text.endswith("…"):
        return f"[… {len(value) - 1} more, {format_value(value[-1], most)}]"
    return text


def example_reducer(kind: str) -> str:
    """An annotation with a reducer that could combine two values of the class with this name."""
    if kind in ("list", "tuple", "int", "float"):
        return f"Annotated[{kind}, operator.add]"
    if kind in ("dict", "set"):
        return f"Annotated[{kind}, operator.or_]"
    return f"Annotated[{kind}, lambda old, new: ...]"


class _ShortRepr(reprlib.Repr):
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


class _FullRepr(_ShortRepr):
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
