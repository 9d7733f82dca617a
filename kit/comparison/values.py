"""Find the first place at which two values differ. Both are in the form of a loaded run."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import isnan
from typing import Any

from kit.comparison.ids_and_times import IdsAndTimes
from kit.record.as_text import AsText
from kit.record.calls import ToolCommand
from kit.record.steps import Send
from kit.record.stored import peek
from kit.text.messages import ChatMessage, as_chat, is_message

NOTHING = AsText("nothing", "(nothing)")  # One value has no such key or item.

# What a provider or its client adds to a reply. It holds ids and counts, or repeats other fields.
_PROVIDERS_OWN = {"response_metadata", "usage_metadata", "additional_kwargs", "content"}
_PROVIDERS_OWN |= {"tool_calls", "function_call", "refusal", "parsed", "reasoning"}
_MEDIA = ("image", "image_url", "audio", "input_audio", "video", "file", "document")


@dataclass(frozen=True)
class Mismatch:
    """The smallest parts of two values that differ."""

    first: Any
    second: Any
    path: str = ""  # The way to those parts, such as `[2].content`.


class ValueComparer:
    def __init__(self, ids_and_times: IdsAndTimes) -> None:
        self._ids_and_times = ids_and_times
        # A message is in many states and prompts. The pairs are kept so that their ids stay theirs.
        self._known: dict[tuple[int, int], tuple[Any, Any, Mismatch | None]] = {}

    def mismatch(self, one: Any, other: Any) -> Mismatch | None:
        """Where the values differ, or None if they differ at most in ids and times."""
        if one is other:
            return None
        pair = id(one), id(other)
        if pair not in self._known:
            found = self._compare(peek(one), peek(other))
            if not isinstance(one, ChatMessage | dict):
                return found
            self._known[pair] = one, other, found
        return self._known[pair][2]

    def _compare(self, one: Any, other: Any) -> Mismatch | None:
        if (mine := _as_message(one, other)) and (theirs := _as_message(other, one)):
            if mine.role != theirs.role:
                return Mismatch(mine, theirs)
            return self._attributes(_meaning_of(mine), _meaning_of(theirs))
        match one, other:
            case str(), str():
                other = self._ids_and_times.aligned(one, other) if one != other else other
            case bool(), _ if type(other) is not bool:
                return Mismatch(one, other)
            case _, bool() if type(one) is not bool:
                return Mismatch(one, other)
            case int() | float(), int() | float():
                are_nan = all(isinstance(each, float) and isnan(each) for each in (one, other))
                if are_nan or self._ids_and_times.explain_numbers(one, other):
                    return None
            case list() | tuple(), list() | tuple():
                pairs = enumerate(zip_longest(one, other, fillvalue=NOTHING))
                return self._first((at, mine, theirs) for at, (mine, theirs) in pairs)
            case dict(), dict():
                return self._entries(_without_call_ids(one), _without_call_ids(other))
            case (Send(), Send()) | (ToolCommand(), ToolCommand()):
                return self._attributes(vars(one), vars(other))
            case AsText(), AsText() if one.type_name == other.type_name:
                return self._objects(one, other)
        return None if one == other else Mismatch(one, other)

    def _objects(self, one: AsText, other: AsText) -> Mismatch | None:
        if isinstance(one.data, dict) and isinstance(other.data, dict):
            return self._attributes(one.data, other.data)
        if one.data is None or other.data is None:
            return self.mismatch(one.text, other.text)
        return self.mismatch(one.data, other.data) and Mismatch(one, other)

    def _entries(self, one: dict[Any, Any], other: dict[Any, Any]) -> Mismatch | None:
        if one.keys() != other.keys() and not self.mismatch(list(one), list(other)):
            other = dict(zip(one, other.values(), strict=True))  # The keys are ids or times.
        return self._first((k, one.get(k, NOTHING), other.get(k, NOTHING)) for k in one | other)

    def _attributes(self, one: dict[str, Any], other: dict[str, Any]) -> Mismatch | None:
        for name in one | other:
            if found := self.mismatch(one.get(name, NOTHING), other.get(name, NOTHING)):
                return replace(found, path=f".{name}{found.path}")
        return None

    def _first(self, items: Iterable[tuple[Any, Any, Any]]) -> Mismatch | None:
        """Each item is a key or an index, and what the two values have there."""
        for key, mine, theirs in items:
            if found := self.mismatch(mine, theirs):
                return replace(found, path=f"[{key!r}]{found.path}")
        return None


def _as_message(value: Any, beside: Any) -> ChatMessage | None:
    """A pair such as `("user", "Hi")` counts as a message where the other value is one."""
    if isinstance(value, list | tuple) and is_message(value) and as_chat(beside):
        value = {"role": value[0], "content": value[1]}
    return as_chat(value)


def _meaning_of(message: ChatMessage) -> dict[str, Any]:
    """What a message says, without its ids and without what the provider counted."""
    blocks = [each for each in message.extras.get("content", ()) if isinstance(each, dict)]
    added = message.extras.get("additional_kwargs")
    extras = (added if isinstance(added, dict) else {}) | message.extras
    return {
        "content": message.text,
        "media": [block for block in blocks if block.get("type") in _MEDIA],
        "tool_calls": [{"name": each.name, "args": each.args} for each in message.tool_calls],
        "invalid_tool_calls": [[each.name, each.args] for each in message.invalid_tool_calls],
        "status": "error" if message.is_error else "success",
        "name": message.name,
    } | {key: extras[key] for key in extras if key not in _PROVIDERS_OWN and f"{key}"[:1] != "_"}


def _without_call_ids(value: dict[Any, Any]) -> dict[Any, Any]:
    """A tool call or a removal may stand outside a message: in a Send, say, or in a question."""
    has_such_id = {"name", "args"} <= value.keys() or value.get("type") == "remove"
    ignored = ("id", "tool_call_id") if has_such_id else ("tool_call_id",)
    return {key: item for key, item in value.items() if key not in ignored}
