"""Record each call of a LangChain model or tool, on the task that made it."""

from contextvars import ContextVar
from dataclasses import replace
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import ToolMessage
from langchain_core.tracers.context import register_configure_hook
from langgraph.errors import GraphInterrupt, ParentCommand
from langgraph.types import Command

from kit.record.calls import Call, ModelCall, OfferedTool, ToolCall, ToolCommand
from kit.record.failure import Failure
from kit.record.from_messages import failure_told_by
from kit.record.message_copies import MessageCopies
from kit.record.snapshot import snapshot
from kit.rules.call_log import OpenCall
from kit.rules.running import current_task, task_of_another_engine
from kit.rules.stopping import GraphInterrupt as KitInterrupt
from kit.rules.stopping import as_error
from kit.runners.langgraph.writes import goto_of, update_of
from kit.text.messages import ChatMessage


class CallRecorder(BaseCallbackHandler):
    """LangChain tells this object when a model or a tool starts, and how it ends."""

    run_inline = True  # So that it runs in the context of the calling task.
    ignore_chain = True

    def __init__(self) -> None:
        self.open_calls: dict[UUID, OpenCall] = {}
        # The tools of the last call: in the client's form, and in the record's.
        self._last_tools: tuple[list[Any], tuple[OfferedTool, ...]] = [], ()

    def on_chat_model_start(
        self, serialized: Any, messages: Any, *, run_id: UUID, **details: Any
    ) -> None:
        if task := task_of_another_engine.get() or current_task.get():
            call = ModelCall(
                name=_model_name(serialized, details),
                input=tuple(map(task.call_log.messages.copy_of, messages[0])),
                tools=self._tools_in(details.get("invocation_params") or {}),
                schema=_schema_name(details),
            )
            self.open_calls[run_id] = task.start_call(call)

    def on_llm_start(self, serialized: Any, prompts: Any, **details: Any) -> None:
        """A model that takes one text, and not messages."""
        self.on_chat_model_start(serialized, [[{"role": "user", "content": prompts[0]}]], **details)

    def on_llm_end(self, response: Any, *, run_id: UUID, **details: Any) -> None:
        if opened := self.open_calls.pop(run_id, None):
            opened.end(output=_reply_in(response, opened.log.messages))

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **details: Any) -> None:
        if opened := self.open_calls.pop(run_id, None):
            part = _reply_in(details.get("response"), opened.log.messages)
            end_with_error(opened, error, output=part if part and part.text else None)

    def on_tool_start(
        self, serialized: Any, input_str: str, *, run_id: UUID, **details: Any
    ) -> None:
        if task := task_of_another_engine.get() or current_task.get():
            arguments = details.get("inputs")
            call = ToolCall(
                name=(serialized or {}).get("name") or "tool",
                input=input_str if arguments is None else snapshot(arguments),
                id=details.get("tool_call_id"),
            )
            self.open_calls[run_id] = task.start_call(call)

    def on_tool_end(self, output: Any, *, run_id: UUID, **details: Any) -> None:
        if opened := self.open_calls.pop(run_id, None):
            result = _result_of_tool(output, opened.log.messages)
            opened.end(output=result, failure=_reported_failure(result, opened.call))

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **details: Any) -> None:
        if opened := self.open_calls.pop(run_id, None):
            end_with_error(opened, error)

    def _tools_in(self, settings: dict[str, Any]) -> tuple[OfferedTool, ...]:
        """The tools that a call offers. Calls that offer the same tools share one copy."""
        described = list(settings.get("tools") or settings.get("functions") or ())
        known, offered = self._last_tools
        if described != known:
            described = snapshot(described)
            offered = tuple(map(_offered_tool, described))
            self._last_tools = described, offered
        return offered


# While this is set, LangChain adds it to the callbacks of each model and tool. The user's own
# callbacks stay as they are, and a node that calls no model pays nothing.
call_recorder: ContextVar[CallRecorder | None] = ContextVar("call_recorder", default=None)
register_configure_hook(call_recorder, inheritable=False)


def record_calls() -> None:
    """Record the calls in this context, unless a run around it does that already."""
    call_recorder.set(call_recorder.get() or CallRecorder())


def end_with_error(opened: OpenCall, error: BaseException, **fields: Any) -> None:
    """End a call that raised. LangGraph also pauses, and hands off, by exceptions."""
    error = as_error(error)
    if isinstance(error, GraphInterrupt | KitInterrupt):
        opened.end("paused", **fields)
    elif isinstance(error, ParentCommand):
        command = replace(_tool_command(error.args[0]), to_parent=True)
        opened.end("handed_off", **fields | {"output": command})
    elif isinstance(error, Exception):
        opened.fail(error, **fields)
    else:
        opened.end("cancelled", **fields)


def _model_name(serialized: Any, details: dict[str, Any]) -> str:
    name = (details.get("metadata") or {}).get("ls_model_name")
    return str(name or (serialized or {}).get("name") or "model")


def _schema_name(details: dict[str, Any]) -> str | None:
    """The name of the class that `with_structured_output` or an agent asked for."""
    asked = (details.get("options") or {}).get("ls_structured_output_format") or {}
    match asked, (details.get("invocation_params") or {}).get("response_format"):
        case ({"schema": {"title": str(name)}}, _) | (_, {"json_schema": {"name": str(name)}}):
            return name
        case _, type() as cls:
            return cls.__name__
    return None


def _offered_tool(described: Any) -> OfferedTool:
    """Each provider's client describes a tool in its own way."""
    if not isinstance(described, dict):
        return OfferedTool(str(getattr(described, "name", None) or type(described).__name__))
    fields = described.get("function") or described
    return OfferedTool(
        name=str(fields.get("name") or fields.get("type") or "tool"),
        description=str(fields.get("description") or ""),
        parameters=fields.get("parameters") or fields.get("input_schema"),
    )


def _reply_in(response: Any, messages: MessageCopies) -> ChatMessage | None:
    if not (response and response.generations and response.generations[0]):
        return None
    first = response.generations[0][0]
    reply = getattr(first, "message", None) or {"role": "assistant", "content": first.text}
    return messages.copy_of(reply)


def _result_of_tool(output: Any, messages: MessageCopies) -> Any:
    if isinstance(output, ToolMessage):
        return messages.copy_of(output)
    if isinstance(output, Command):
        return _tool_command(output)
    if type(output) is list and any(isinstance(each, Command | ToolMessage) for each in output):
        return [_result_of_tool(each, messages) for each in output]
    return snapshot(output)


def _tool_command(command: Command[Any]) -> ToolCommand:
    return ToolCommand(update_of(command), goto_of(command), command.graph == Command.PARENT)


def _reported_failure(result: Any, call: Call) -> Failure | None:
    """With `handle_tool_error`, a tool catches its own error."""
    if isinstance(result, ChatMessage):
        return failure_told_by(result, call.node, call.router)
    return None
