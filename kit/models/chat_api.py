"""Convert requests to the JSON of the Chat Completions API, and its replies back."""

import inspect
import json
import re
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from kit.engine.messages import Message
from kit.models.errors import ModelError, ReplyError
from kit.models.find_json import parse_object
from kit.models.interface import Request, read_message


def encode(request: Request) -> dict[str, Any]:
    body: dict[str, Any] = {"messages": [_encode_message(each) for each in request.messages]}
    if request.tools:
        body["tools"] = [_encode_tool(tool) for tool in request.tools]
    if request.schema:
        name = re.sub(r"[^A-Za-z0-9_-]", "_", request.schema.__name__)  # All that the API allows.
        body["response_format"] = {
            "type": "json_schema",
            "json_schema": {"name": name, "schema": request.schema.model_json_schema()},
        }
    return body


def _encode_message(message: Message) -> dict[str, Any]:
    calls = [
        {
            "id": call["id"],
            "type": "function",
            "function": {"name": call["name"], "arguments": json.dumps(call["args"])},
        }
        for call in message.tool_calls
    ]
    return {**message, "tool_calls": calls} if calls else dict(message)


def _encode_tool(tool: Any) -> dict[str, Any]:
    function = {
        "name": tool.__name__,
        "description": inspect.getdoc(tool) or "",
        "parameters": TypeAdapter(tool).json_schema(),
    }
    return {"type": "function", "function": function}


class _Function(BaseModel):
    name: str
    arguments: str


class _Call(BaseModel):
    id: str | None = None
    function: _Function


class _Reply(BaseModel):
    content: str | None = None
    refusal: str | None = None
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    message: _Reply
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


def decode(body: str) -> Message:
    try:
        choice = _Completion.model_validate_json(body).choices[0]
    except ValidationError:
        raise ModelError(
            "The server answered, but not with a chat completion. "
            "Check the base URL, which usually ends in /v1."
        ) from None
    reply = choice.message
    text = reply.content or ""
    if choice.finish_reason == "length":
        raise ReplyError("The reply was cut off at the limit on tokens.", text=text)
    if choice.finish_reason == "content_filter":
        raise ReplyError("The reply was cut off by the server's content filter.", text=text)
    if reply.refusal:
        raise ReplyError(f"The model refused: {reply.refusal}", text=text)
    if reply.content is None and not reply.tool_calls:
        raise ReplyError("The reply has no content and calls no tool.")
    calls = [_decode_call(call) for call in reply.tool_calls or []]
    return read_message({"role": "assistant", "content": text, "tool_calls": calls})


def _decode_call(call: _Call) -> dict[str, Any]:
    name, arguments = call.function.name, call.function.arguments
    try:
        args = parse_object(arguments or "{}")  # Some servers send "" for no arguments.
    except ReplyError as error:
        reason = f"The model called {name!r} with arguments that cannot be read. {error.reason}"
        raise ReplyError(reason, text=arguments) from None
    return {"name": name, "args": args, "id": call.id}
