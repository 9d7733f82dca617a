"""Put a call of a model or a tool into the record of its run. In a rerun, the record answers it."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from kit.engine.messages import Message
from kit.models.errors import ReplyError
from kit.models.interface import Request, read_message
from kit.record.calls import ModelCall, OfferedTool, ToolCall
from kit.record.snapshot import snapshot
from kit.reruns.active import ActiveRerun
from kit.reruns.diverting import current_rerun
from kit.rules.call_log import OpenCall
from kit.rules.running import running_task
from kit.text.messages import ChatMessage


def call_model(
    name: str, answer: Callable[[Request], Message], request: Request, *, is_live: bool = False
) -> Message:
    """Return `answer(request)`. Outside a run, nothing is recorded."""
    task, rerun = running_task(), current_rerun()
    if task is None:
        return rerun.refuse_unrecorded(name) if rerun else answer(request)
    messages = task.call_log.messages
    call = ModelCall(
        name=name,
        input=tuple(map(messages.copy_of, request.messages)),
        tools=tuple(OfferedTool(f.__name__, inspect.getdoc(f) or "") for f in request.tools),
        schema=request.schema.__name__ if request.schema else None,
        is_live=is_live,
    )
    opened = task.start_call(call)
    try:
        reply = _recorded_reply(rerun, opened) if rerun else answer(request)
    except Exception as error:
        text = error.text if isinstance(error, ReplyError) else ""
        opened.fail(error, output=ChatMessage("assistant", text) if text else None)
        raise
    opened.end(output=messages.copy_of(reply))
    return reply


def run_tool(tool: Callable[..., Any], call: Mapping[str, Any]) -> Any:
    """Call a tool with the arguments of one of a reply's `tool_calls`, and return its result."""
    task, rerun = running_task(), current_rerun()
    if task is None:
        return rerun.refuse_unrecorded(call["name"]) if rerun else tool(**call["args"])
    asked = ToolCall(name=call["name"], input=snapshot(call["args"]), id=call.get("id"))
    opened = task.start_call(asked)
    try:
        result = rerun.tool_result(opened, tool)[1] if rerun else tool(**call["args"])
    except Exception as error:
        if type(error).__name__ == "GraphInterrupt":  # It is the kit's or LangGraph's.
            opened.end("paused")
        else:
            opened.fail(error)
        raise
    opened.end(output=snapshot(result))
    return result


def _recorded_reply(rerun: ActiveRerun, opened: OpenCall) -> Message:
    recorded = rerun.match(opened).call
    reply, failure = recorded.output, recorded.failure
    if failure and failure.kind == ReplyError.__name__:  # A graph may route on its fields.
        raise ReplyError(failure.wording, text=reply.text if reply else "")
    rerun.raise_as(recorded)
    calls = [call._asdict() for call in reply.tool_calls]
    fields = {"role": "assistant", "content": reply.text, "tool_calls": calls, **reply.extras}
    return read_message(fields)
