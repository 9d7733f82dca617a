"""Read a chat message in any of its usual forms: a dict with a role, or LangChain's object."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Role = Literal["user", "assistant", "system", "tool"]

_ROLES: dict[str, Role] = {
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "ai": "assistant",
    "system": "system",
    "developer": "system",
    "tool": "tool",
    "function": "tool",
}
_MESSAGE_KEYS = {"role", "content", "tool_calls", "tool_call_id", "name", "id", "usage_metadata"}
# These are read into fields of their own. All the other keys of a message are its extras.
_READ_KEYS = {"role", "type", "content", "tool_calls", "invalid_tool_calls", "tool_call_chunks"}
_READ_KEYS |= {"tool_call_id", "name", "id", "status", "chunk_position"}
# A tool call is read from `tool_calls`, and a model's reasoning is not a part of its reply.
_UNSPOKEN_BLOCKS = ("tool_call", "tool_use", "function_call", "reasoning", "thinking")


class ChatToolCall(NamedTuple):
    """A model asks for a tool to be called."""

    name: str
    args: Any  # In a call that is not valid, the text that could not be read.
    id: str | None = None
    error: str | None = None  # Why the call is not valid, if the client said so.


@dataclass(frozen=True)
class ChatMessage:
    """Who said what. The tokens are None if the message does not count them."""

    role: Role
    text: str
    tool_calls: tuple[ChatToolCall, ...] = ()
    tool_call_id: str | None = None  # In a tool's result: the id of the call that it answers.
    name: str | None = None  # The name of the tool or of the agent.
    id: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    type_name: str = field(default="dict", compare=False, repr=False)  # The class it was read from.
    invalid_tool_calls: tuple[ChatToolCall, ...] = ()  # Calls whose arguments could not be read.
    is_error: bool = False  # A tool's result says that the tool failed.
    # The rest of the message, under its own names, so that it can be made again: a `content` that
    # is not plain text, `additional_kwargs`, `response_metadata`, an `artifact` and the like.
    extras: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)

    @property
    def content(self) -> str:
        """The text, under the name that LangChain gives it."""
        return self.text


def as_chat(value: Any) -> ChatMessage | None:
    """The value as a ChatMessage, or None if it is not a message."""
    if isinstance(value, ChatMessage):
        return value
    fields = _fields_of(value)
    return chat_from(fields, type(value)) if fields else None


def chat_from(fields: dict[str, Any], cls: type) -> ChatMessage | None:
    """Read the fields of a message of this class. It is None if they name no known role."""
    get = fields.get
    if (role := _role_in(fields, cls)) is None:
        return None

    content, usage = get("content"), get("usage_metadata")
    usage = usage if isinstance(usage, dict) else {}
    extras = {k: item for k, item in fields.items() if k not in _READ_KEYS and not _is_empty(item)}
    return ChatMessage(
        role,
        _text_of(content),
        _tool_calls(get("tool_calls")),
        tool_call_id=_label(get("tool_call_id")),
        name=_label(get("name")),
        id=_label(get("id")),
        input_tokens=_count(usage.get("input_tokens")),
        output_tokens=_count(usage.get("output_tokens")),
        type_name=cls.__name__,
        invalid_tool_calls=_tool_calls(get("invalid_tool_calls")),
        is_error=_label(get("status")) == "error",
        extras={"content": content, **extras} if isinstance(content, list) else extras,
    )


def removed_id(value: Any) -> str | None:
    """The id of the message that a `RemoveMessage` removes. For any other value, None."""
    fields = _fields_of(value)
    return _label(fields.get("id")) if _label(fields.get("type")) == "remove" else None


def is_message(value: Any) -> bool:
    """Is this a message, or the pair of a role and a text that `add_messages` takes for one?"""
    match value:
        case (str(role), str()):
            return role in _ROLES
    return isinstance(value, ChatMessage) or _role_in(_fields_of(value), type(value)) is not None


def is_plain_message(value: Any) -> bool:
    """If this is a message, can it be written as one without hiding any of its keys?"""
    return type(value) is not dict or value.keys() <= _MESSAGE_KEYS


def _fields_of(value: Any) -> dict[str, Any]:
    """The fields of a value that may be a message. Any other value has none."""
    if isinstance(value, dict):
        return value if "content" in value or "tool_calls" in value else {}
    is_langchains = hasattr(type(value), "pretty_repr") and hasattr(value, "content")
    return getattr(value, "__dict__", {}) if is_langchains else {}


def _role_in(fields: dict[str, Any], cls: type) -> Role | None:
    speaker = fields.get("role")
    if not speaker and not issubclass(cls, dict):
        speaker = str(fields.get("type")).removesuffix("MessageChunk").lower()
    return _ROLES.get(speaker) if isinstance(speaker, str) else None


def _is_empty(item: Any) -> bool:
    return item is None or (type(item) is dict and not item)


def _label(value: Any) -> str | None:
    return None if value is None else str(value)


def _count(tokens: Any) -> int | None:
    return tokens if type(tokens) is int else None


def _text_of(content: Any) -> str:
    """The text of a content or of its blocks. Another block is only named, as in `[image]`."""
    if isinstance(content, list):
        return "\n".join(filter(None, map(_block_text, content)))
    return "" if content is None else str(content)


def _block_text(block: Any) -> str:
    if not isinstance(block, dict) or "type" not in block:
        return str(block)
    if block["type"] in _UNSPOKEN_BLOCKS:
        return ""
    return block["text"] if isinstance(block.get("text"), str) else f"[{block['type']}]"


def _tool_calls(calls: Any) -> tuple[ChatToolCall, ...]:
    if not isinstance(calls, (list, tuple)) or not calls:
        return ()
    return tuple(_tool_call(call) for call in calls if isinstance(call, dict))


def _tool_call(call: dict[str, Any]) -> ChatToolCall:
    name, args = call.get("name"), call.get("args")
    if isinstance(function := call.get("function"), dict):  # OpenAI's form holds JSON as text.
        name, args = function.get("name"), function.get("arguments", "")
        with suppress(TypeError, ValueError, RecursionError):
            import json  # Slow to import, and the engine does not need it.

            args = json.loads(args)
    return ChatToolCall(str(name), args, _label(call.get("id")), _label(call.get("error")))
