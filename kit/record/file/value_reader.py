"""Turn JSON data back into values. No class of the user's is ever made again."""

from typing import Any, NamedTuple

from kit.record.as_text import AsText
from kit.record.calls import ToolCommand
from kit.record.file.format import MOST_BYTES, MOST_DEPTH, DamagedError, entry, expect
from kit.record.steps import Send
from kit.record.stored import Prefix, peek
from kit.text.messages import ChatMessage, ChatToolCall
from kit.text.translation import tr, tr_plural
from kit.text.values import format_value

_COLLECTIONS = {"$tuple": tuple, "$set": set, "$frozenset": frozenset}
_PREFIX_KINDS = {kind.__name__: kind for kind in (list, tuple, dict, set, str)}
_CALL_FIELDS = ("tool_calls", "invalid_tool_calls")
_CHAT_FIELDS = {
    **dict.fromkeys(["role", "text", "type_name", "tool_call_id", "name", "id"], str),
    **dict.fromkeys(["input_tokens", "output_tokens"], int),
    **dict.fromkeys(_CALL_FIELDS, list),
    "is_error": bool,
    "extras": dict,
}


class LoadedMessage(dict[str, Any]):
    """A message that `add_messages` made. As before saving, its keys are also attributes."""

    def __getattr__(self, name: str) -> Any:
        if name in self or name == "tool_calls":
            return self.get(name, [])
        raise AttributeError(name)


class _Part(NamedTuple):
    """Parts refer to earlier ones, so a small file could describe a value of any size."""

    value: Any
    depth: int
    size: int  # The number of values in it.


class ValueReader:
    """Reads what a `ValueWriter` wrote."""

    def __init__(self, parts: list[Any], series: list[Any]) -> None:
        self._parts: list[_Part] = []
        self._checked: set[tuple[str, int]] = set()
        self._depth = self._size = 0  # Of the value that is being read.
        for data in parts:
            self._parts.append(self._measured(data))
        self._series = [
            [entry(self._parts, number).value for number in expect(numbers, list)]
            for numbers in series
        ]

    def read(self, data: Any) -> Any:
        match data:
            case {"$prefix": [str(kind), int(number), int(length)]} if kind in _PREFIX_KINDS:
                return self._prefix(kind, number, length)
        return self._measured(data).value

    def _prefix(self, kind: str, number: int, length: int) -> Prefix:
        prefix = Prefix(_PREFIX_KINDS[kind], entry(self._series, number), length)
        if not 0 <= length <= len(prefix.parts):
            raise DamagedError(
                tr_plural(
                    "a value has {count} part, but {saved} were saved",
                    "a value has {count} parts, but {saved} were saved",
                    length,
                    saved=len(prefix.parts),
                )
            )
        if (kind, number) not in self._checked:
            peek(prefix.longest)  # It raises if the parts cannot make such a value.
            self._checked.add((kind, number))
        return prefix

    def _measured(self, data: Any) -> _Part:
        self._depth = self._size = 0
        return _Part(self._value(data, 0), self._depth, self._size)

    def _count(self, depth: int, size: int) -> None:
        self._depth, self._size = max(self._depth, depth), self._size + size
        if depth > MOST_DEPTH:
            raise DamagedError(tr("a value is nested more than {limit} deep", limit=MOST_DEPTH))
        if self._size > MOST_BYTES:
            raise DamagedError(tr("a value has more than {limit:,} items", limit=MOST_BYTES))

    def _value(self, data: Any, depth: int) -> Any:
        self._count(depth, 1)
        if type(data) is list:
            return [self._value(item, depth + 1) for item in data]
        if type(data) is not dict:
            return data
        if not any(key[:1] == "$" for key in data):
            return {key: self._value(item, depth + 1) for key, item in data.items()}
        if len(data) > 1:
            raise DamagedError(tr("a key that starts with $ has other keys beside it"))
        [(tag, content)] = data.items()
        return self._tagged(tag, content, depth)

    def _tagged(self, tag: str, content: Any, depth: int) -> Any:
        def inner(item: Any) -> Any:
            return self._value(item, depth + 1)

        match tag, content:
            case "$part", int():
                part = entry(self._parts, content)
                self._count(depth + part.depth, part.size)
                return part.value
            case "$float", "nan" | "inf" | "-inf":
                return float(content)
            case "$text", [str(type_name), str(text)]:
                return AsText(type_name, text)
            case "$text", [str(type_name), text, data]:
                return AsText(type_name, expect(inner(text), str), inner(data))
            case "$send", [node, arg]:
                return Send(inner(node), inner(arg))
            case "$command", [update, goto, bool(to_parent)]:
                return ToolCommand(inner(update), expect(inner(goto), tuple), to_parent)
            case "$tuple" | "$set" | "$frozenset", list():
                return _COLLECTIONS[tag](map(inner, content))
            case "$dict" | "$message", list():
                pairs = ([inner(each) for each in expect(pair, list)] for pair in content)
                return (dict if tag == "$dict" else LoadedMessage)(pairs)
            case "$chat", {"role": "user" | "assistant" | "system" | "tool"} if (
                content.keys() <= _CHAT_FIELDS.keys()
            ):
                known = {name: expect(inner(content[name]), _CHAT_FIELDS[name]) for name in content}
                for name in known.keys() & _CALL_FIELDS:
                    known[name] = tuple(map(_tool_call, known[name]))
                return ChatMessage(**known)
        raise DamagedError(
            tr(
                "{tag} is followed by {content}",
                tag=format_value(tag, 30),
                content=format_value(content, 30),
            )
        )


def _tool_call(data: Any) -> ChatToolCall:
    match data:
        case [str(), _, str() | None] | [str(), _, str() | None, str() | None]:
            return ChatToolCall(*data)
    raise DamagedError(tr("a tool call is not a name, arguments and an id"))
