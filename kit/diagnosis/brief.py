"""Any value as short text that is the same in every run, on any machine."""

import re
import reprlib
from enum import Enum
from itertools import islice
from typing import Any

from kit.engine.messages import Message


def without_addresses(text: str) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def cut(text: str, most: int) -> str:
    """One line of at most `most` characters, none of them a control character."""
    line = "".join(c if c.isprintable() else " " for c in text[: most + 1])
    return line if len(line) <= most else f"{line[: most - 1]}…"


def plain(value: Any, most: int = 80) -> str:
    """Like `short`, but text stands without quotes."""
    return cut(value, most) if type(value) is str and value.strip() else short(value, most)


def short(value: Any, most: int = 80) -> str:
    """A value as Python writes it, cut short. A huge one costs no more than a small one."""
    return cut(without_addresses(_Brief(most).repr(value)), most)


def glimpse(value: Any, most: int) -> str:
    """Like `short`, but of a long list it shows the end, where a router most likely looked."""
    text = short(value, most)
    if isinstance(value, list) and len(value) > 1 and text.endswith("…"):
        return f"[… {len(value) - 1} more, {short(value[-1], most)}]"
    return text


class _Brief(reprlib.Repr):
    def __init__(self, most: int) -> None:
        super().__init__()
        self.fillvalue = "…"
        self.maxlevel = 4
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = 12
        self.maxother = 10 * most  # `cut` has the last word, once addresses are gone.
        self.maxstring = most

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, Enum):
            return f"{type(x).__name__}.{x.name}"
        if type(x) is int and x.bit_length() > 10_000:  # Python refuses to write out some.
            return "<a huge number>"
        if type(x) is str:
            return repr(x[: self.maxstring])
        if isinstance(x, Message) and x.keys() >= {"role", "content"}:
            return self._message(x, level)
        if isinstance(x, dict) and level > 0:  # In its own order, which reprlib would sort.
            pairs = [
                f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}"
                for key, value in islice(x.items(), self.maxdict)
            ]
            return "{" + ", ".join(pairs + ["…"] * (len(x) > self.maxdict)) + "}"
        return super().repr1(x, level)

    def _message(self, message: Message, level: int) -> str:
        """Who spoke and what they said, without the keys and ids around it."""
        calls = [call for call in message.tool_calls or () if isinstance(call, dict)]
        said = [self.repr1(message.content, level - 1)] if message.content or not calls else []
        said += [f"calls {c.get('name')} {self.repr1(c.get('args'), level - 1)}" for c in calls]
        return f"{message.role}: {', '.join(said)}"
