"""Describe the values of a run for the page: lists by item, and conversations by message."""

from collections.abc import Sequence
from os.path import commonprefix
from typing import Any

from kit.record.as_text import AsText
from kit.record.snapshot import field_names, is_same
from kit.record.stored import Values
from kit.text.messages import ChatMessage, ChatToolCall, as_chat, is_plain_message
from kit.text.translation import tr, tr_plural
from kit.text.values import format_in_full, format_value, one_line
from kit.view.page.texts import LIVE, WHOLE, Texts

MISSING: Any = object()  # There is no earlier version.
MOST_ROWS = 200  # The rows that are shown of one value.

_LINE = 160  # The page shows this many characters of a text until it is expanded.
_SHORT = 44  # A list or dict of at most this many characters stays on one line.
_CONTEXT = 30  # The characters that are shown before the first difference in a text.
_DEEPEST = 8


class ValueTable:
    """Describes a value as rows. Each has a label, and the index of its text or message in `items`.

    A table that `is_whole` cuts no text, and has every row at the step that wrote it.
    """

    def __init__(self, *, is_whole: bool = False) -> None:
        self.texts = Texts(WHOLE if is_whole else LIVE)
        self.items = self.texts.items
        self._is_whole = is_whole
        # By `id`. The object is kept too, so that Python cannot give its id to another object.
        self._by_identity: dict[int, tuple[Any, int]] = {}

    def describe(self, value: Any, old: Any = MISSING) -> Values:
        """Describe a value, and which of its rows differ from those of `old`."""
        if not _has_rows(value):
            is_new = old is not MISSING and not is_same(old, value)
            was_long = is_new and len(format_in_full(old, 2 * _LINE)) > _LINE
            was = describe_change(value, old, _LINE) if was_long else ""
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

    def describe_keys(self, values: Values) -> list[list[Any]]:
        return [[str(key), self.describe(value)] for key, value in values.items()]

    def describe_prompt(self, messages: Sequence[ChatMessage]) -> Values:
        """Describe what a model was sent. No message is left out."""
        return {"kind": "chat", "rows": [["", self._index_of(each)] for each in messages]}

    def _describe_dict(self, value: Values, old: Values) -> Values:
        keys, parts = list(value), list(value.values())
        olds = [old.get(key, MISSING) for key in keys]
        changed = [at for at, part in enumerate(parts) if not is_same(olds[at], part)]
        rows = {
            at: self._row(f"{format_value(keys[at], 40)}:", parts[at], olds[at])
            for at in self._places_to_keep(len(keys), changed)
        }
        gone = [key for key in old if key not in value]
        listed = format_value(gone, _LINE)[1:].removesuffix("]")
        removed = tr("Removed: {keys}", keys=listed) if gone else ""
        return _with_gaps(rows, len(keys), changed) | {"kind": "items", "removed": removed}

    def _describe_list(self, value: Sequence[Any], old: Sequence[Any]) -> Values:
        changed = changed_places(old, value)
        replaced = set(changed) if len(old) == len(value) else set()
        is_chat, wanted = is_conversation(value), changed
        if is_chat and self._is_whole:  # Each turn would list the messages of all earlier ones.
            wanted = [at for at in changed if id(value[at]) not in self._by_identity]
        rows = {
            at: self._row(f"[{at}]", value[at], old[at] if at in replaced else MISSING)
            for at in self._places_to_keep(len(value), wanted)
        }
        lost = len(old) - (len(value) - len(changed))
        removed = tr("Removed or replaced: {lost:,} of the {had:,} before", lost=lost, had=len(old))
        return _with_gaps(rows, len(value), changed) | {
            "kind": "chat" if is_chat else "items",
            "removed": removed if lost > 0 else "",
        }

    def _places_to_keep(self, count: int, changed: Sequence[int]) -> Sequence[int]:
        """Choose the rows that the page gets: those that changed, and then the last ones."""
        if count <= MOST_ROWS:
            return range(count)
        last = range(count - 1, count - MOST_ROWS - 1, -1)
        if self._is_whole and len(changed) > MOST_ROWS // 2:
            return sorted({*changed, *last})
        places = dict.fromkeys([*changed[: MOST_ROWS // 4], *changed[-MOST_ROWS // 2 :], *last])
        return sorted(list(places)[:MOST_ROWS])

    def _row(self, label: str, value: Any, old: Any) -> list[Any]:
        """Return a label, an index and, if the item is long and has changed, the changed part."""
        index = self._index_of(value)
        item = self.items[index]
        is_long = isinstance(item, list) or (isinstance(item, str) and len(item) > _LINE)
        if is_long and old is not MISSING and not is_same(old, value):
            return [label, index, describe_change(old, value, _LINE)]
        return [label, index]

    def _index_of(self, value: Any) -> int:
        if id(value) not in self._by_identity:
            message = _message_in(value)
            item = self._describe_message(message) if message else self.texts.python(value)
            self._by_identity[id(value)] = value, self.texts.index_of(item)
        return self._by_identity[id(value)][1]

    def _describe_message(self, message: ChatMessage) -> Values:
        def call(each: ChatToolCall, error: str | None) -> Values:
            problem = None if error is None else self.texts.plain(error)
            return each._asdict() | {"args": self.texts.python(each.args), "error": problem}

        blocks = message.extras.get("content") or ()
        return {
            "role": message.role,
            "name": message.name,
            "text": self.texts.plain(message.text),
            "calls": [call(each, None) for each in message.tool_calls]
            + [call(each, each.error or "") for each in message.invalid_tool_calls],
            "callId": message.tool_call_id,
            "isError": message.is_error,
            "blocks": self.texts.python(blocks) if any(map(_is_not_shown, blocks)) else None,
        }


def _is_not_shown(block: Any) -> bool:
    """Does a message's text leave this block out, as it does an image or a model's reasoning?"""
    return isinstance(block, dict) and block.get("type") not in ("text", "tool_use", "tool_call")


def is_conversation(value: Any) -> bool:
    """Is this a list that ends in chat messages?"""
    return isinstance(value, (list, tuple)) and any(map(_message_in, value[-3:]))


def _message_in(value: Any) -> ChatMessage | None:
    return as_chat(value) if is_plain_message(value) else None


def _has_rows(value: Any) -> bool:
    if type(value) not in (list, tuple, dict) or _message_in(value):
        return False
    return is_conversation(value) or len(value) > 12 or len(format_value(value)) > _SHORT


def _with_gaps(rows: dict[int, list[Any]], count: int, changed: Sequence[int]) -> Values:
    """List the rows in order. A row with no item stands where some were left out."""
    listed: list[list[Any]] = []
    new, is_changed, previous = [], set(changed), -1
    for at in [*rows, count]:
        if at > previous + 1:
            gap = tr_plural(
                "… {count:,} more is not shown at this step",
                "… {count:,} more are not shown at this step",
                at - previous - 1,
            )
            listed.append([gap, None])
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
