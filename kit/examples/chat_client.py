"""A chat client for Agent Framework that follows a script, so an agent needs no key or network."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import Any

from agent_framework import (
    Agent,
    BaseChatClient,
    ChatMiddlewareLayer,
    ChatResponse,
    ChatResponseUpdate,
    Content,
    FunctionInvocationLayer,
    Message,
)

__all__ = ["ScriptedChatClient", "scripted_agent"]

Script = Callable[[Sequence[Message]], Content | str]


class ScriptedChatClient(
    FunctionInvocationLayer[Any], ChatMiddlewareLayer[Any], BaseChatClient[Any]
):
    """Replies with what `script(messages)` returns: a text, or a `Content` such as a tool call."""

    def __init__(self, script: Script) -> None:
        super().__init__()
        self.script = script

    def _inner_get_response(
        self, *, messages: Sequence[Message], stream: bool, options: Mapping[str, Any], **_: Any
    ) -> Any:
        reply, shape = Message("assistant", [self.script(messages)]), options.get("response_format")

        async def whole() -> ChatResponse[Any]:
            return ChatResponse(messages=[reply], response_format=shape)

        async def pieces() -> AsyncIterator[ChatResponseUpdate]:
            yield ChatResponseUpdate(role="assistant", contents=reply.contents)

        return self._build_response_stream(pieces(), response_format=shape) if stream else whole()


def scripted_agent(name: str, reply: str) -> Agent[Any]:
    """An agent that always gives the same reply."""
    return Agent(client=ScriptedChatClient(lambda messages: reply), name=name)
