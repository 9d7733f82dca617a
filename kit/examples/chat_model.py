"""A LangChain chat model that follows a script, so that an agent runs with no key or network."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import (
    AIMessage,
    AIMessageChunk,
    BaseMessage,
    ToolCallChunk,
    ToolMessage,
)
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool

from kit.text.translation import tr

__all__ = ["BadRequestError", "ScriptedChatModel", "call_tool", "call_tools"]

Script = Callable[[list[BaseMessage]], AIMessage | str]


class BadRequestError(Exception):
    """The model refuses the messages. The clients of OpenAI and Anthropic use this name too."""


def call_tool(name: str, /, **arguments: Any) -> AIMessage:
    """A reply that asks for one tool to be called."""
    return AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": None}])


def call_tools(*replies: AIMessage) -> AIMessage:
    """One reply that asks for several tools: `call_tools(call_tool(...), call_tool(...))`."""
    return AIMessage("", tool_calls=[call for reply in replies for call in reply.tool_calls])


class ScriptedChatModel(BaseChatModel):
    """Replies with what `script(messages)` returns: a text, or a message such as `call_tool(...)`.

    It remembers nothing, so the same conversation always gets the same reply. It counts and
    streams one token for each word. Like a real provider, it raises `BadRequestError` unless each
    tool call is followed by exactly one result. With `strict=False`, it takes any messages.
    """

    script: Script
    strict: bool = True

    def __init__(self, script: Script, **settings: Any) -> None:
        settings["script"] = script
        super().__init__(**settings)

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(
        self, tools: Sequence[Any], **options: Any
    ) -> Runnable[LanguageModelInput, AIMessage]:
        """Offer the tools in each call. The script does not get them, but the record does."""
        return self.bind(tools=[convert_to_openai_tool(tool) for tool in tools], **options)

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        return ChatResult(generations=[ChatGeneration(message=self._reply_to(messages))])

    def _stream(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **options: Any
    ) -> Iterator[ChatGenerationChunk]:
        for chunk in _chunks_of(self._reply_to(messages)):
            yield ChatGenerationChunk(message=chunk)

    def _reply_to(self, messages: list[BaseMessage]) -> AIMessage:
        if self.strict:
            _require_one_result_for_each_call(messages)
        reply = self.script(messages)
        reply = AIMessage(reply) if isinstance(reply, str) else reply.model_copy(deep=True)
        for place, call in enumerate(_calls_in(reply)):
            call["id"] = call["id"] or f"call_{len(messages)}_{place}"
        read, written = sum(map(_words_in, messages)), _words_in(reply)
        reply.usage_metadata = {
            "input_tokens": read,
            "output_tokens": written,
            "total_tokens": read + written,
        }
        return reply


def _require_one_result_for_each_call(messages: list[BaseMessage]) -> None:
    """The results must come directly after the reply that asked for them, in any order."""
    waiting: list[str] = []
    for message in messages:
        if isinstance(message, ToolMessage):
            id = message.tool_call_id
            if id not in waiting:
                raise BadRequestError(
                    tr("The tool result {id!r} follows no call that waits for it.", id=id)
                )
            waiting.remove(id)
        elif waiting:
            break
        else:
            waiting = [call["id"] for call in _calls_in(message)]
    if waiting:
        raise BadRequestError(
            tr("The tool call {id!r} is not followed by its result.", id=waiting[0])
        )


def _calls_in(message: BaseMessage) -> list[Any]:
    """A call with broken arguments is sent back to the provider too, so it also needs a result."""
    if not isinstance(message, AIMessage):
        return []
    return [*message.tool_calls, *message.invalid_tool_calls]


def _chunks_of(reply: AIMessage) -> Iterator[AIMessageChunk]:
    """One chunk for each word. The last one also has the calls and the count of tokens."""
    pieces = re.split(r"(?<=\S)(?=\s)", reply.content) if isinstance(reply.content, str) else None
    *first, last = pieces or [reply.content]
    for piece in first:
        yield AIMessageChunk(content=piece, id=reply.id, name=reply.name)
    calls: list[ToolCallChunk] = [
        {"name": call["name"], "args": _as_text(call["args"]), "id": call["id"], "index": place}
        for place, call in enumerate(_calls_in(reply))
    ]
    rest = reply.model_dump(exclude={"type", "content", "tool_calls", "invalid_tool_calls"})
    yield AIMessageChunk(content=last, tool_call_chunks=calls, chunk_position="last", **rest)


def _as_text(arguments: Any) -> str | None:
    return json.dumps(arguments) if isinstance(arguments, dict) else arguments


def _words_in(message: BaseMessage) -> int:
    calls = getattr(message, "tool_calls", ())
    return len(str(message.content).split()) + sum(1 + len(call["args"]) for call in calls)
