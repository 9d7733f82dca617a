"""Record the calls of models and tools, and CEL's answers.

A step's function can hold any agent, so these are seen in Agno's classes. Each replacement reads a
context variable, and other code in the process gets the original behaviour.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from typing import Any

from agno.models.base import Model
from agno.tools.function import FunctionCall
from agno.workflow import cel

from kit.record.calls import ModelCall, OfferedTool, ToolCall
from kit.record.code import name_of
from kit.record.failure import Failure
from kit.record.secrets import secret_settings
from kit.record.snapshot import snapshot
from kit.rules.call_log import OpenCall
from kit.rules.running import task_of_another_engine
from kit.runners.agno.deciders import evaluate_cel
from kit.runners.agno.visit import Visit
from kit.text.messages import ChatMessage, ChatToolCall, Role

_ROLES: dict[str, Role] = {"assistant": "assistant", "model": "assistant", "tool": "tool"}
_ROLES |= {"system": "system", "developer": "system"}

_CREDENTIALS = (
    "api_key",
    "auth_token",
    "azure_ad_token",
    "aws_secret_access_key",
    "client_params",
    "aws_secret_key",
    "aws_session_token",
    "default_headers",
    "extra_headers",
)


@cache
def listen() -> None:
    """Replace the methods, once."""
    model: Any = Model
    tool: Any = FunctionCall
    model._process_model_response = _around(model._process_model_response, _model_call)
    model._aprocess_model_response = _around_async(model._aprocess_model_response, _model_call)
    model.process_response_stream = _around_stream(model.process_response_stream)
    model.aprocess_response_stream = _around_async_stream(model.aprocess_response_stream)
    tool.execute = _around(tool.execute, _tool_call)
    tool.aexecute = _around_async(tool.aexecute, _tool_call)
    evaluate = cel._evaluate_cel_raw

    def evaluate_and_note(expression: str, context: dict[str, Any]) -> Any:
        if (visit := _visit()) and "cel" in visit.node.traits:
            return evaluate_cel(visit, evaluate, expression, context)
        return evaluate(expression, context)

    cel._evaluate_cel_raw = evaluate_and_note


def _visit() -> Visit | None:
    task = task_of_another_engine.get()
    return task if isinstance(task, Visit) else None


@contextmanager
def _model_call(model: Any, options: dict[str, Any]) -> Iterator[None]:
    """One request. Agno writes the reply into the `assistant_message` that it passes."""
    if not (visit := _visit()) or "messages" not in options:
        yield
        return
    shape = options.get("response_format")
    call = ModelCall(
        name=str(model.id),
        input=tuple(map(_chat_of, options["messages"])),
        tools=tuple(map(_offered, options.get("tools") or ())),
        schema=name_of(shape) if isinstance(shape, type) else None,
        is_live=getattr(model, "is_live", True),
    )
    try:
        with _noting_failure(opened := visit.start_call(call)):
            yield
    finally:  # A client reads its key from the environment at its first request.
        visit.shared.secrets.update(_secrets_of(model))
    opened.end(output=_chat_of(options["assistant_message"]))


@contextmanager
def _tool_call(tool: Any, options: dict[str, Any]) -> Iterator[None]:
    if not (visit := _visit()):
        yield
        return
    name, id = tool.function.name, tool.call_id
    opened = visit.start_call(ToolCall(name=name, input=snapshot(tool.arguments or {}), id=id))
    with _noting_failure(opened):
        yield
    is_error = tool.error is not None
    # What a generator yields is read later, and the model's next call shows it.
    result = "" if isinstance(tool.result, Iterator) or tool.result is None else tool.result
    text = str(tool.error if is_error else getattr(result, "content", result))
    opened.end(
        output=ChatMessage("tool", text, tool_call_id=id, name=name, is_error=is_error),
        failure=Failure("ToolError", text, visit.node.name) if is_error else None,
    )


@contextmanager
def _noting_failure(call: OpenCall) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        call.fail(error)
        raise


def _chat_of(message: Any) -> ChatMessage:
    requests = [_request(each) for each in message.tool_calls or ()]
    is_reply = message.role == "assistant" and message.metrics
    return ChatMessage(
        _ROLES.get(message.role, "user"),
        message.get_content_string(),
        tool_calls=tuple(each for each in requests if not isinstance(each.args, str)),
        invalid_tool_calls=tuple(each for each in requests if isinstance(each.args, str)),
        tool_call_id=message.tool_call_id,
        name=message.tool_name or message.name,
        input_tokens=(message.metrics.input_tokens or None) if is_reply else None,
        output_tokens=(message.metrics.output_tokens or None) if is_reply else None,
        is_error=bool(message.tool_call_error),
    )


def _request(call: dict[str, Any]) -> ChatToolCall:
    function = call.get("function") or {}
    arguments: Any = function.get("arguments") or {}
    with suppress(ValueError, TypeError):
        arguments = json.loads(arguments)
    return ChatToolCall(str(function.get("name")), arguments, call.get("id"))


def _offered(tool: dict[str, Any]) -> OfferedTool:
    function = tool.get("function") or tool
    name = str(function.get("name") or function.get("type"))
    return OfferedTool(name, function.get("description") or "", function.get("parameters"))


def _secrets_of(model: Any) -> frozenset[str]:
    settings = {name: value for name in _CREDENTIALS if (value := getattr(model, name, None))}
    return secret_settings(settings) if settings else frozenset()


def _around(method: Any, recording: Any) -> Any:
    @wraps(method)
    def call(self: Any, *arguments: Any, **options: Any) -> Any:
        with recording(self, options):
            return method(self, *arguments, **options)

    return call


def _around_async(method: Any, recording: Any) -> Any:
    @wraps(method)
    async def call(self: Any, *arguments: Any, **options: Any) -> Any:
        with recording(self, options):
            return await method(self, *arguments, **options)

    return call


def _around_stream(method: Any) -> Any:
    @wraps(method)
    def stream(self: Any, *arguments: Any, **options: Any) -> Any:
        with _model_call(self, options):
            yield from method(self, *arguments, **options)

    return stream


def _around_async_stream(method: Any) -> Any:
    @wraps(method)
    async def stream(self: Any, *arguments: Any, **options: Any) -> Any:
        with _model_call(self, options):
            async for chunk in method(self, *arguments, **options):
                yield chunk

    return stream
