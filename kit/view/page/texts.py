"""Hold each text of a page once, however many states, messages and calls have it.

A long text is kept in pieces. A text that grows then shares its start with its earlier versions.
"""

import json
from typing import Any, NamedTuple

from kit.record.stored import Values
from kit.text.short_repr import FullRepr
from kit.text.translation import tr, tr_later
from kit.text.values import format_in_full, without_addresses

Text = str | list[int]  # The text itself, or the indexes of its pieces in `items`.
Item = Text | Values  # A dict is a chat message.

PIECE = 4000  # Characters.

_CUT = tr_later("… (The rest is not in this page. Save the page to read all of it.)")
_GAP = "\0a long text\0"


class Limits(NamedTuple):
    """The characters that a page takes. Past `in_all`, each further text is cut to a few lines."""

    each: int
    in_all: int


LIVE = Limits(each=200_000, in_all=2_000_000)  # The kernel sends such a page again for every run.
WHOLE = Limits(each=10**9, in_all=10**9)


class Texts:
    def __init__(self, limits: Limits) -> None:
        self.items: list[Item] = []
        self._limits = limits
        self._indexes: dict[object, int] = {}
        self._known: dict[str, Text] = {}
        self._characters = 0

    def index_of(self, item: Item) -> int:
        """Add an item, unless an equal one is there."""
        key = item if isinstance(item, str) else (json.dumps(item),)
        if key not in self._indexes:
            self._indexes[key] = len(self.items)
            self.items.append(item)
        return self._indexes[key]

    def plain(self, text: str) -> Text:
        """A text as it is, such as what a message says."""
        if text not in self._known:
            kept = text if len(text) <= self._room else text[: self._room] + tr(_CUT)
            kept = kept.encode(errors="backslashreplace").decode()
            self._characters += len(kept)
            self._known[text] = kept if len(kept) <= PIECE else self._pieces(kept)
        return self._known[text]

    def python(self, value: Any) -> Text:
        """A value as Python writes it. A long text in it shares its pieces with other copies."""
        room = self._room + 2  # So that `plain` sees that there was more.
        if type(value) is str and len(value) <= PIECE:
            return self.plain(format_in_full(value, max(room, 8 * PIECE)))
        writer = _WithoutLongTexts(room)
        first, *rest = without_addresses(writer.repr(value)).split(_GAP)
        parts = [self.plain(first)]
        for long, after in zip(writer.long_texts, rest, strict=False):
            parts += [self.plain(long), self.plain(after)]
        if len(parts) == 1:
            return parts[0]
        return [
            at for part in parts for at in (self._pieces(part) if isinstance(part, str) else part)
        ]

    def _pieces(self, text: str) -> list[int]:
        return [self.index_of(text[at : at + PIECE]) for at in range(0, len(text), PIECE)]

    @property
    def _room(self) -> int:
        return self._limits.each if self._characters < self._limits.in_all else 320


class _WithoutLongTexts(FullRepr):
    def __init__(self, most: int) -> None:
        super().__init__(most)
        self.maxstring = PIECE
        self.long_texts: list[str] = []

    def repr1(self, x: Any, level: int) -> str:
        if type(x) is str and len(x) > PIECE:
            self.long_texts.append(x)
            return f"'''{_GAP}'''"
        return super().repr1(x, level)
