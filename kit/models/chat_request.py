"""Write a request as the JSON of the Chat Completions API."""

import inspect
import json
import re
from typing import Any

from pydantic import TypeAdapter

from kit.engine.messages import Message
from kit.models.interface import Request


def encode_request(request: Request) -> dict[str, Any]:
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
    encoded = dict(message)
    extras = encoded.pop("tool_call_extras", {})
    if message.tool_calls:
        encoded["tool_calls"] = [_encode_call(call, extras) for call in message.tool_calls]
    return encoded


def _encode_call(call: dict[str, Any], extras: dict[str, Any]) -> dict[str, Any]:
    function = {"name": call["name"], "arguments": json.dumps(call["args"])}
    encoded = {"id": call["id"], "type": "function", "function": function}
    if call["id"] in extras:
        encoded["extra_content"] = extras[call["id"]]
    return encoded


def _encode_tool(tool: Any) -> dict[str, Any]:
    function = {
        "name": tool.__name__,
        "description": inspect.getdoc(tool) or "",
        "parameters": TypeAdapter(tool).json_schema(),
    }
    return {"type": "function", "function": function}
