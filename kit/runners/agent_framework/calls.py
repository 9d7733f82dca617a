"""Record the calls that an executor makes to a chat client or to a tool."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from agent_framework import ChatResponse, Content, FunctionTool, Message, ResponseStream

from kit.record.calls import ModelCall, OfferedTool, ToolCall
from kit.record.code import name_of
from kit.record.secrets import secret_settings
from kit.record.snapshot import snapshot
from kit.rules.call_log import OpenCall
from kit.runners.agent_framework.task_log import TaskLog
from kit.runners.agent_framework.values import chat_of, recorded, reply_of
from kit.text.messages import ChatMessage


def call_model(
    task: TaskLog,
    get_response: Callable[..., Any],
    client: Any,
    messages: Sequence[Message],
    **arguments: Any,
) -> Any:
    """One request. It is seen below the client's middleware, and below its loop of tool calls."""
    call = task.start_call(_model_call(client, messages, arguments.get("options") or {}))

    def end(response: ChatResponse[Any]) -> ChatResponse[Any]:
        call.end(output=reply_of(response))
        return response

    async def answer(pending: Awaitable[Any]) -> Any:
        return end(await _noting_failure(call, pending))

    try:
        result = get_response(client, messages, **arguments)
    except Exception as error:
        call.fail(error)
        raise
    return result.with_result_hook(end) if isinstance(result, ResponseStream) else answer(result)


async def call_tool(
    task: TaskLog, invoke: Callable[..., Any], tool: FunctionTool, options: dict[str, Any]
) -> Any:
    given, call_id = options.get("arguments"), options.get("tool_call_id")
    arguments = snapshot(dict(given or {}))  # They are a mapping or a pydantic model.
    call = task.start_call(ToolCall(name=tool.name, input=arguments, id=call_id))
    result = await _noting_failure(call, invoke(tool, **options))
    if isinstance(result, list) and all(isinstance(each, Content) for each in result):
        text = chat_of(Message("tool", result))[-1].text
        call.end(output=ChatMessage("tool", text, tool_call_id=call_id, name=tool.name))
    else:
        call.end(output=recorded(result))
    return result


def secrets_of(owner: Any) -> frozenset[str]:
    """The keys that an executor or a chat client holds, also in the provider's client inside it."""
    inner = getattr(getattr(owner, "client", None), "__dict__", {})
    texts = {
        name: value
        for name, value in (*vars(owner).items(), *inner.items())
        if name not in ("id", "type", "type_")
        and (isinstance(value, str) or hasattr(value, "get_secret_value"))
    }
    return secret_settings(texts) if texts else frozenset()


async def _noting_failure(call: OpenCall, pending: Awaitable[Any]) -> Any:
    try:
        return await pending
    except Exception as error:
        call.fail(error)
        raise


def _model_call(client: Any, messages: Sequence[Message], options: Mapping[str, Any]) -> ModelCall:
    instructions, shape = options.get("instructions"), options.get("response_format")
    prompt = [ChatMessage("system", str(instructions))] if instructions else []
    tools = options.get("tools") or []
    return ModelCall(
        name=str(options.get("model") or getattr(client, "model", None) or name_of(client)),
        input=(*prompt, *(chat for message in messages for chat in chat_of(message))),
        tools=tuple(
            OfferedTool(tool.name, tool.description, tool.parameters())
            for tool in (tools if isinstance(tools, Sequence) else [tools])
            if isinstance(tool, FunctionTool)
        ),
        schema=name_of(shape) if shape else None,
    )
