"""Answer LangChain's tools from the record. A tool still checks its arguments, but does not run."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from uuid import uuid4

from langchain_core.messages import BaseMessage, ToolMessage
from langchain_core.runnables.config import ensure_config
from langchain_core.tools import BaseTool
from langgraph.errors import ParentCommand
from langgraph.types import Command

from kit.reruns.active import ActiveRerun
from kit.reruns.diverting import divert
from kit.runners.langgraph.reruns.handoffs import use_current_messages
from kit.runners.langgraph.reruns.stand_ins import open_call, stand_in


def answer_tools() -> None:
    divert(BaseTool, "run", _run)
    divert(BaseTool, "arun", _run)


def _run(rerun: ActiveRerun, original: Any, tool: BaseTool, *given: Any, **options: Any) -> Any:
    run_id, call_id = uuid4(), options.get("tool_call_id")

    def answer(*_: Any, **__: Any) -> Any:
        function = (
            getattr(tool, "func", None) or getattr(tool, "coroutine", None) or type(tool)._run
        )
        recorded, result = rerun.tool_result(open_call(rerun, run_id, tool.name), function)
        parts = result if type(result) is list else [result]
        for message in _messages_in(parts):
            if isinstance(message, ToolMessage) and message.tool_call_id == recorded.id:
                message.tool_call_id = call_id or message.tool_call_id
        for command in parts:
            if isinstance(command, Command):
                use_current_messages(command, rerun.run)
        if recorded.ending == "handed_off":
            own_graph = ensure_config()["configurable"]["checkpoint_ns"]
            raise ParentCommand(replace(result, graph=own_graph))
        # A thread keeps only the message, also if the node asked for the plain result.
        is_wrapped = isinstance(result, ToolMessage) and call_id is None and recorded.id
        return result.content if is_wrapped else result

    twin = stand_in(tool, "_run", "_arun", answer)
    twin.response_format = "content"  # A recorded message has its artifact already.
    return original(twin, *given, **options | {"run_id": run_id})


def _messages_in(values: list[Any]) -> Iterator[BaseMessage]:
    for value in values:
        if isinstance(value, BaseMessage):
            yield value
        elif isinstance(value, list):
            yield from _messages_in(value)
        elif isinstance(value, Command) and isinstance(value.update, dict):
            yield from _messages_in(list(value.update.values()))
