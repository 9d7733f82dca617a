"""The `Model` interface, and the checked form of a request to a model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

from pydantic import BaseModel

from kit.engine.messages import Message
from kit.record.snapshot import snapshot
from kit.text.names import join_items
from kit.text.translation import tr
from kit.text.values import format_value

Prompt = str | Sequence[Any]
Tools = Sequence[Callable[..., Any]]
Schema = type[BaseModel]

_ROLES = ("system", "user", "assistant", "tool", "developer")
_LANGCHAIN_ROLES = {"human": "user", "ai": "assistant"}
# A server may add these to its reply, and refuse the next request unless they come back.
SERVER_FIELDS = ("reasoning_content", "reasoning_details", "extra_content", "tool_call_extras")


class Model(Protocol):
    """Anything that answers a conversation with one assistant message."""

    def invoke(
        self, messages: Prompt, *, tools: Tools = (), schema: Schema | None = None
    ) -> Message:
        """Reply to a string or a list of messages.

        The reply may ask for some of `tools` in its `tool_calls`. `schema` asks for JSON of that
        shape, but a model may ignore it: read the reply's `content` with `parse_reply`.
        """
        ...


@dataclass(frozen=True)
class Request:
    """The arguments of one `invoke`, with every message turned into a `Message`."""

    messages: list[Message]
    tools: Tools = ()
    schema: Schema | None = None

    @classmethod
    def of(cls, messages: Prompt, tools: Tools, schema: Schema | None) -> Self:
        given = [messages] if isinstance(messages, str) else messages
        if not isinstance(given, Sequence) or not given:
            raise TypeError(
                tr(
                    "A model takes a string or a list of one or more messages, not {messages}.",
                    messages=format_value(messages),
                )
            )
        if not isinstance(tools, Sequence) or not all(map(_is_function, tools)):
            raise TypeError(
                tr("tools must be a list of functions, not {tools}.", tools=format_value(tools))
            )
        if schema is not None:
            check_schema(schema)
        return cls([read_message(message) for message in given], tuple(tools), schema)

    @property
    def turn(self) -> int:
        """The number of assistant messages in the request."""
        return sum(message.role == "assistant" for message in self.messages)


def check_schema(schema: object) -> None:
    if not (isinstance(schema, type) and issubclass(schema, BaseModel)):
        raise TypeError(
            tr("The schema must be a pydantic class, not {schema}.", schema=format_value(schema))
        )


def read_message(given: Any) -> Message:
    """Copy a message from any form that LangGraph accepts, keeping only what a model reads."""
    fields = _fields_of(given)
    named = str(fields.get("role") or fields.get("type"))
    role = _LANGCHAIN_ROLES.get(named, named)
    if role not in _ROLES or not ("content" in fields or "tool_calls" in fields):
        raise TypeError(
            tr(
                "{given} is not a message. Give it a content, and a role: {roles}.",
                given=format_value(given),
                roles=join_items(_ROLES),
            )
        )
    message = Message(role=role, content=snapshot(fields.get("content") or ""))
    if calls := fields.get("tool_calls"):
        message["tool_calls"] = [_read_call(call) for call in calls]
    if role == "assistant":
        message.update(_server_fields(fields))
    if role == "tool":
        if not fields.get("tool_call_id"):
            raise TypeError(
                tr("A tool message needs a tool_call_id: the id of the call it answers.")
            )
        message["tool_call_id"] = fields["tool_call_id"]
    return message


def with_call_ids(reply: Message, turn: int) -> Message:
    """The reply, with an id on each tool call that came without one."""
    for number, call in enumerate(reply.tool_calls, start=1):
        call["id"] = call["id"] or f"call_{turn + 1}_{number}"
    return reply


def _fields_of(given: Any) -> Mapping[str, Any]:
    match given:
        case Mapping():
            return given
        case str():
            return {"role": "user", "content": given}
        case (role, content):
            return {"role": role, "content": content}
    return getattr(given, "__dict__", {})


def _server_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    # LangGraph moves the keys that it does not know into `additional_kwargs`.
    found = {**(fields.get("additional_kwargs") or {}), **fields}
    return {key: snapshot(found[key]) for key in SERVER_FIELDS if found.get(key) is not None}


def _read_call(call: Any) -> dict[str, Any]:
    if not isinstance(call, Mapping) or "name" not in call:
        raise TypeError(
            tr(
                "{call} is not a tool call. Write tool_calls=[{{'name': ..., 'args': {{...}}}}].",
                call=format_value(call),
            )
        )
    return {"name": call["name"], "args": snapshot(call.get("args", {})), "id": call.get("id")}


def _is_function(tool: object) -> bool:
    return callable(tool) and hasattr(tool, "__name__")
