"""A model whose replies you write yourself, for lessons and tests."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from kit.engine.messages import Message
from kit.models.calls import call_model
from kit.models.errors import ModelError
from kit.models.interface import Prompt, Request, Schema, Tools, read_message, with_call_ids
from kit.text.translation import tr
from kit.text.values import format_value

Reply = str | Mapping[str, Any]


class Scripted:
    """Replies from a list, or from a function of the `Request`.

    A reply is a string, or a dict with `content` or `tool_calls`. The number of assistant
    messages in the request is the index into the list. The model keeps no state, so the same
    request always gets the same reply.
    """

    def __init__(self, script: Sequence[Reply] | Callable[[Request], Reply]) -> None:
        if isinstance(script, str | Mapping):
            raise TypeError(
                tr(
                    "Scripted takes a list of replies. Write Scripted([{script}]).",
                    script=format_value(script),
                )
            )
        self._script = script if callable(script) else [_as_message(reply) for reply in script]

    def invoke(
        self, messages: Prompt, *, tools: Tools = (), schema: Schema | None = None
    ) -> Message:
        return call_model("Scripted", self._answer, Request.of(messages, tools, schema))

    def _answer(self, request: Request) -> Message:
        return with_call_ids(_as_message(self._reply_to(request)), request.turn)

    def _reply_to(self, request: Request) -> Reply:
        if callable(self._script):
            return self._script(request)
        if request.turn >= len(self._script):
            raise ModelError(
                tr(
                    "The script has run out: reply {number} was asked for, and it holds {count}. "
                    "Add a reply, or see why the loop did not stop.",
                    number=request.turn + 1,
                    count=len(self._script),
                )
            )
        return self._script[request.turn]


def _as_message(reply: object) -> Message:
    fields = {"content": reply} if isinstance(reply, str) else reply
    if not isinstance(fields, Mapping) or not {"content", "tool_calls"} & fields.keys():
        raise TypeError(
            tr(
                "A scripted reply is a string, or a dict with content or tool_calls, not {reply}. "
                "For a reply in JSON, use json.dumps.",
                reply=format_value(reply),
            )
        )
    return read_message({**fields, "role": "assistant"})
