"""Describe the values of a run for the page: lists by item, and conversations by message."""

import json
from collections.abc import Sequence
from os.path import commonprefix
from typing import Any

from kit.record.as_text import AsText
from kit.record.snapshot import field_names, is_same
from kit.record.stored import Values
from kit.text.messages import ChatMessage, as_chat, is_plain_message
from kit.text.values import format_in_full, format_value, one_line, truncate

MOST_ROWS = 200  # The rows that are shown of one value.
MOST_CHARACTERS = 8000  # The characters that are shown of one text.
PAGE_CHARACTERS = 1_000_000  # After this many in all, each further text is cut to one line.
_LINE = 160  # The page shows this many characters of a text until it is expanded.
_PIECE = 2000
_SHORT = 44  # A list or dict of at most this many characters stays on one line.
MISSING: Any = object()  # There is no earlier version.
_CONTEXT = 30  # The characters that are shown before the first difference in a text.
_DEEPEST = 8


class ValueTable:
    """Holds each text and message once in `items`, however many steps show it.

    A value is described as rows. Each has a `label`, and the index of its `item`.
    """

    def __init__(self) -> None:
        self.items: list[str | Values] = []
        self._by_content: dict[str, int] = {}
        # By `id`. The object is kept too, so that Python cannot give its id to another object.
        self._by_identity: dict[int, tuple[Any, int]] = {}
        self._characters = 0

    def describe(self, value: Any, old: Any = MISSING) -> Values:
        """Describe a value, and which of its rows differ from those of `old`."""
        if type(value) is str and len(value) > MOST_CHARACTERS:
            return self._describe_long_text(value, old if type(old) is str else "")
        if not _has_rows(value):
            is_new = old is not MISSING and not is_same(old, value)
            was = (
                describe_change(value, old, _LINE)
                if is_new and len(self._text(old)) > _LINE
                else ""
            )
            return {
                "kind": "chat" if _message_in(value) else "single",
                "rows": [self._row("", value, old if is_new else MISSING)],
                "new": [0] * is_new,
                "was": was or (format_value(old, _LINE) if is_new else ""),
            }
        comparable = old if type(old) is type(value) else type(value)()
        if isinstance(value, dict):
            described = self._describe_dict(value, comparable)
        else:
            described = self._describe_list(value, comparable)
        return described | {"new": []} if old is MISSING else described

    def _describe_dict(self, value: Values, old: Values) -> Values:
        keys, parts = list(value), list(value.values())
        olds = [old.get(key, MISSING) for key in keys]
        changed = [at for at, part in enumerate(parts) if not is_same(olds[at], part)]
        rows = {
            at: self._row(f"{format_value(keys[at], 40)}:", parts[at], olds[at])
            for at in _places_to_keep(len(keys), changed)
        }
        gone = [key for key in old if key not in value]
        removed = f"Removed: {format_value(gone, _LINE)[1:].removesuffix(']')}" if gone else ""
        return _with_gaps(rows, len(keys), changed) | {"kind": "items", "removed": removed}

    def _describe_list(self, value: Sequence[Any], old: Sequence[Any]) -> Values:
        changed = changed_places(old, value)
        replaced = set(changed) if len(old) == len(value) else set()
        rows = {
            at: self._row(f"[{at}]", value[at], old[at] if at in replaced else MISSING)
            for at in _places_to_keep(len(value), changed)
        }
        lost = len(old) - (len(value) - len(changed))
        return _with_gaps(rows, len(value), changed) | {
            "kind": "chat" if is_conversation(value) else "items",
            "removed": f"Removed or replaced: {lost:,} of the {len(old):,} before" * (lost > 0),
        }

    def _describe_long_text(self, text: str, old: str) -> Values:
        """Split a text into pieces, so that a change far from its start is on the page too."""
        pieces, olds = (
            [each[at : at + _PIECE] for at in range(0, len(text), _PIECE)] for each in (text, old)
        )
        changed = [at for at, piece in enumerate(pieces) if piece != olds[at]]
        rows = {
            at: self._row(f"[{at * _PIECE}:]", pieces[at], olds[at] or MISSING)
            for at in _places_to_keep(len(pieces), changed)
        }
        removed = f"It was {len(old) - len(text):,} characters longer" * (len(old) > len(text))
        return _with_gaps(rows, len(pieces), changed) | {"kind": "items", "removed": removed}

    def _row(self, label: str, value: Any, old: Any) -> list[Any]:
        """Return a label, an index and, if the item is long and has changed, the changed part."""
        index = self._index_of(value)
        item = self.items[index]
        is_long = isinstance(item, str) and len(item) > _LINE
        if is_long and old is not MISSING and not is_same(old, value):
            return [label, index, describe_change(old, value, _LINE)]
        return [label, index]

    def _index_of(self, value: Any) -> int:
        if id(value) not in self._by_identity:
            message = _message_in(value)
            item = self._describe_message(message) if message else self._text(value)
            content = json.dumps(item)
            if content not in self._by_content:
                self._by_content[content] = len(self.items)
                self.items.append(item)
                self._characters += len(content)
            self._by_identity[id(value)] = value, self._by_content[content]
        return self._by_identity[id(value)][1]

    def _describe_message(self, message: ChatMessage) -> Values:
        calls = [[call.name, self._text(call.args)] for call in message.tool_calls]
        text = self._marked(truncate(message.text, self._room).encode(errors="replace").decode())
        return {"role": message.role, "name": message.name, "text": text, "calls": calls}

    def _text(self, value: Any) -> str:
        return self._marked(format_in_full(value, self._room))

    def _marked(self, text: str) -> str:
        is_cut = len(text) >= self._room and text.endswith("…")
        return (
            f"{text} (The rest is not in this page. Read it with run.replay().)" if is_cut else text
        )

    @property
    def _room(self) -> int:
        return MOST_CHARACTERS if self._characters < PAGE_CHARACTERS else 2 * _LINE


def is_conversation(value: Any) -> bool:
    """Is this a list that ends in chat messages?"""
    return isinstance(value, (list, tuple)) and any(map(_message_in, value[-3:]))


def _message_in(value: Any) -> ChatMessage | None:
    return as_chat(value) if is_plain_message(value) else None


def _has_rows(value: Any) -> bool:
    if type(value) not in (list, tuple, dict) or _message_in(value):
        return False
    return is_conversation(value) or len(value) > 12 or len(format_value(value)) > _SHORT


def _places_to_keep(count: int, changed: Sequence[int]) -> Sequence[int]:
    """Choose the rows that the page gets: those that changed, and then the last ones."""
    if count <= MOST_ROWS:
        return range(count)
    first_and_last = [*changed[: MOST_ROWS // 4], *changed[-MOST_ROWS // 2 :]]
    places = dict.fromkeys([*first_and_last, *range(count - 1, count - MOST_ROWS - 1, -1)])
    return sorted(list(places)[:MOST_ROWS])


def _with_gaps(rows: dict[int, list[Any]], count: int, changed: Sequence[int]) -> Values:
    """List the rows in order. A row with no item stands where some were left out."""
    listed: list[list[Any]] = []
    new, is_changed, previous = [], set(changed), -1
    for at in [*rows, count]:
        if at > previous + 1:
            listed.append(
                [f"… {at - previous - 1:,} more are not in this page (see run.replay())", None]
            )
        if at in is_changed:
            new.append(len(listed))
        if at in rows:
            listed.append(rows[at])
        previous = at
    return {"rows": listed, "new": new}


def changed_places(old: Sequence[Any], new: Sequence[Any]) -> Sequence[int]:
    """Return the indexes of the items in `new` that were added or changed."""
    shorter = min(len(old), len(new))
    if is_same(old[:shorter], new[:shorter]):
        return range(shorter, len(new))
    for dropped in range(1, min(len(old), 20)):  # A list that keeps only its latest items.
        if len(old) - dropped > 1 and is_same(old[dropped:], new[: len(old) - dropped]):
            return range(len(old) - dropped, len(new))
    if len(old) == len(new):
        return [at for at in range(shorter) if not is_same(old[at], new[at])]
    start = next((at for at in range(shorter) if not is_same(old[at], new[at])), shorter)
    same_end = 0
    while same_end < shorter - start and is_same(old[-1 - same_end], new[-1 - same_end]):
        same_end += 1
    return range(start, len(new) - same_end)


def describe_change(old: Any, new: Any, most: int) -> str:
    """Write the first changed part of a long value, such as `… ['rows'][40]: 'paid'`."""
    path = ""
    if isinstance(old, AsText) and isinstance(new, AsText):
        old, new = old.text, new.text
    for _ in range(_DEEPEST):
        if not (inside := _first_changed_part(old, new)):
            break
        step, old, new = inside
        path += step
    text = format_value(new, most)
    if isinstance(old, str) and isinstance(new, str) and len(new) > most - 2:
        start = len(commonprefix([old, new])) - _CONTEXT  # noqa: RUF071
        text = f"…{format_value(new[start:], most)[1:]}" if start > 0 else text
    return one_line(f"… {path}: {text}", most + 60) if path else text


def _first_changed_part(old: Any, new: Any) -> tuple[str, Any, Any] | None:
    """Return how Python reaches the first changed part, and its old and its new value."""
    if type(old) is not type(new):
        return None
    if isinstance(new, (list, tuple)):
        for at in changed_places(old, new)[:1]:
            return f"[{at}]", old[at] if len(old) == len(new) else MISSING, new[at]
    elif isinstance(new, dict):
        for key, part in new.items():
            if not is_same(old.get(key, MISSING), part):
                return f"[{format_value(key, 30)}]", old.get(key, MISSING), part
    else:
        for name in field_names(new) or ():
            before, after = getattr(old, name, MISSING), getattr(new, name, MISSING)
            if not is_same(before, after):
                return f".{name}", before, after
    return None
