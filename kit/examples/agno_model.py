"""A scripted model for Agno's agents. It needs no key and no network."""

import json
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any

from agno.agent import Agent
from agno.models.base import Model
from agno.models.response import ModelResponse
from pydantic import BaseModel

__all__ = ["ScriptedModel", "scripted_agent"]

# A text, an object of the agent's output_schema, a call (tool's name, arguments), or an error.
Reply = str | BaseModel | tuple[str, dict[str, Any]] | Exception


class ScriptedModel(Model):
    """Answers each request with what `reply` returns for the text of the last message."""

    is_live = False

    def __init__(self, reply: Reply | Callable[[str], Reply]) -> None:
        super().__init__(id="scripted", name="Scripted", provider="Whichway")
        self.reply = reply

    def invoke(self, *arguments: Any, **options: Any) -> ModelResponse:
        messages = options["messages"]
        text = messages[-1].get_content_string()
        reply = self.reply(text) if callable(self.reply) else self.reply
        if isinstance(reply, Exception):
            raise reply
        if isinstance(reply, tuple):
            function = {"name": reply[0], "arguments": json.dumps(reply[1])}
            call = {"id": f"call_{len(messages)}", "type": "function", "function": function}
            return ModelResponse(role="assistant", tool_calls=[call])
        content = reply.model_dump_json() if isinstance(reply, BaseModel) else reply
        return ModelResponse(role="assistant", content=content)

    async def ainvoke(self, *arguments: Any, **options: Any) -> ModelResponse:
        return self.invoke(**options)

    def invoke_stream(self, *arguments: Any, **options: Any) -> Iterator[ModelResponse]:
        yield self.invoke(**options)

    async def ainvoke_stream(self, *arguments: Any, **options: Any) -> AsyncIterator[ModelResponse]:
        yield self.invoke(**options)

    def _parse_provider_response(self, response: Any, **options: Any) -> Any:
        return response

    def _parse_provider_response_delta(self, response: Any) -> Any:
        return response


def scripted_agent(name: str, reply: Reply | Callable[[str], Reply], **options: Any) -> Agent:
    """An Agent with a ScriptedModel, and with its telemetry off."""
    return Agent(name=name, model=ScriptedModel(reply), telemetry=False, **options)
