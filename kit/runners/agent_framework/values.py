"""The record's copy of a value. What an agent was told or has said becomes a chat message."""

import json
from typing import Any

from agent_framework import (
    AgentExecutorRequest,
    AgentExecutorResponse,
    AgentResponse,
    ChatResponse,
    Content,
    Message,
)

from kit.record.snapshot import SCALARS, snapshot
from kit.text.messages import ChatMessage, ChatToolCall, Role

_ROLES: dict[str, Role] = {"assistant": "assistant", "system": "system", "tool": "tool"}
_UNSPOKEN = ("function_call", "function_result", "text_reasoning", "usage")


def recorded(value: Any) -> Any:
    if type(value) in SCALARS:
        return value
    match value:
        case AgentExecutorResponse():
            return reply_of(value.agent_response)
        case AgentResponse():
            return reply_of(value)
        case AgentExecutorRequest():
            return recorded(value.messages)
        case Content():
            return _content(value)
        case Message():
            return _as_one(chat_of(value))
        case [Message(), *_] if all(isinstance(each, Message) for each in value):
            return [chat for each in value for chat in chat_of(each)]
        case [AgentExecutorResponse() | AgentResponse(), *_]:
            return [*map(recorded, value)]
    return snapshot(value)


def chat_of(message: Message) -> list[ChatMessage]:
    """One message can hold the results of several tools. Each is a chat message of its own."""
    results = [
        ChatMessage("tool", str(each.result), tool_call_id=each.call_id, is_error=failed)
        for each in message.contents
        if each.type == "function_result"
        for failed in [each.exception is not None]
    ]
    spoken = [each for each in message.contents if each.type not in _UNSPOKEN]
    text = " ".join(f"{each.text}" if each.type == "text" else f"[{each.type}]" for each in spoken)
    calls = tuple(_tool_call(each) for each in message.contents if each.type == "function_call")
    if results and not (text or calls):
        return results
    role, name = _ROLES.get(message.role, "user"), message.author_name
    return [*results, ChatMessage(role, text, calls, name=name, type_name="Message")]


def reply_of(response: AgentResponse[Any] | ChatResponse[Any]) -> ChatMessage:
    """The whole of a response as one message, without the tool calls that it has answered."""
    chat = [each for message in response.messages for each in chat_of(message)]
    answered = {each.tool_call_id for each in chat if each.role == "tool"}
    said = [each for each in chat if each.role != "tool"]
    usage = response.usage_details or {}
    return ChatMessage(
        "assistant",
        "\n".join(each.text for each in said if each.text),
        tuple(call for each in said for call in each.tool_calls if call.id not in answered),
        name=said[-1].name if said else None,
        input_tokens=usage.get("input_token_count"),
        output_tokens=usage.get("output_token_count"),
        type_name=type(response).__name__,
    )


def _as_one(chat: list[ChatMessage]) -> ChatMessage | list[ChatMessage]:
    return chat if chat[1:] else chat[0]


def _tool_call(content: Content) -> ChatToolCall:
    call = ChatToolCall(str(content.name), snapshot(content.arguments) or {}, content.call_id)
    try:
        return call._replace(args=json.loads(call.args)) if isinstance(call.args, str) else call
    except ValueError:
        return call


def _content(content: Content) -> Any:
    """A request for an approval, and its answer, without the ids that differ in every run."""
    if content.function_call is None:
        return snapshot(content.to_dict())
    if content.type == "function_approval_response":
        return content.approved
    call = _tool_call(content.function_call)
    return {"tool": call.name, "arguments": call.args}
