"""A LangChain chat model that follows a script, so that an agent runs with no key or network."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult

__all__ = ["ScriptedChatModel", "call_tool"]

Script = Callable[[list[BaseMessage]], AIMessage | str]


def call_tool(name: str, /, **arguments: Any) -> AIMessage:
    """A reply that asks for one tool to be called."""
    return AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": None}])


class ScriptedChatModel(BaseChatModel):
    """Replies with what `script(messages)` returns: a text, or a message such as `call_tool(...)`.

    It remembers nothing, so the same conversation always gets the same reply. It reports one
    token for each word.
    """

    script: Script

    def __init__(self, script: Script, **settings: Any) -> None:
        settings["script"] = script
        super().__init__(**settings)

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, tools: Sequence[Any], **options: Any) -> Self:
        """The script already knows the tools' names, so there is nothing to bind."""
        return self

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        reply = self.script(messages)
        reply = AIMessage(reply) if isinstance(reply, str) else reply.model_copy(deep=True)
        for place, call in enumerate(reply.tool_calls):
            call["id"] = call["id"] or f"call_{len(messages)}_{place}"
        read, written = sum(map(_words_in, messages)), _words_in(reply)
        reply.usage_metadata = {
            "input_tokens": read,
            "output_tokens": written,
            "total_tokens": read + written,
        }
        return ChatResult(generations=[ChatGeneration(message=reply)])


def _words_in(message: BaseMessage) -> int:
    calls = getattr(message, "tool_calls", ())
    return len(str(message.content).split()) + sum(1 + len(call["args"]) for call in calls)
