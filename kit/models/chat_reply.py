"""Read the JSON that a Chat Completions server sends back."""

import json
from typing import Any

from pydantic import BaseModel, ValidationError

from kit.engine.messages import Message
from kit.models.errors import ModelError, ReplyError
from kit.models.find_json import parse_object
from kit.models.interface import read_message, with_call_ids
from kit.text.translation import tr, tr_later

# Servers have many names for a normal finish, so only the bad ones are listed.
_OUT_OF_TOKENS = tr_later("The reply was cut off at the limit on tokens.")
_CUT_OFF = {
    "length": _OUT_OF_TOKENS,
    "max_tokens": _OUT_OF_TOKENS,
    "model_length": tr_later("The reply was cut off at the limit on the model's context."),
    "content_filter": tr_later("The reply was cut off by the server's content filter."),
    "error": tr_later("The reply was cut off by an error on the server."),
    "abort": tr_later("The reply was cut off by the server."),
    "insufficient_system_resource": tr_later(
        "The reply was cut off because the server is too busy."
    ),
}


class _Function(BaseModel):
    name: str
    arguments: Any = None  # JSON text by the standard, but some servers send the object itself.


class _Call(BaseModel):
    id: str | None = None
    function: _Function
    extra_content: Any = None


class _ContentPart(BaseModel):
    type: str = "text"
    text: str | None = None
    refusal: str | None = None


class _Reply(BaseModel, extra="allow"):
    content: str | list[_ContentPart] | None = None
    refusal: str | None = None
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    message: _Reply | None = None
    finish_reason: str | None = None
    error: Any = None


class Completion(BaseModel):
    """The body of a response with the status 200. It may still hold an error."""

    choices: list[_Choice] | None = None
    error: Any = None

    @property
    def reported_error(self) -> Any:
        """The error that the server put in the body or in its choice, if there is one."""
        return self.error or (self.choices and self.choices[0].error)


def read_completion(body: str) -> Completion:
    """Parse a response's body, or raise a ModelError that says what it is instead."""
    try:
        completion = Completion.model_validate_json(body)
    except ValidationError as error:
        if field := ".".join(map(str, error.errors()[0]["loc"][:4])):
            raise ModelError(
                tr(
                    "The server sent a chat completion whose {field} has an unknown form. Try "
                    "another model or server.",
                    field=field,
                )
            ) from None
        completion = Completion()
    if "choices" not in completion.model_fields_set and not completion.error:
        raise ModelError(
            tr(
                "The server answered, but not with a chat completion. Check the base URL, which "
                "usually ends in /v1."
            )
        )
    return completion


def decode_reply(completion: Completion, turn: int) -> Message:
    """The assistant's message. `turn` numbers the tool calls that have no id."""
    if not completion.choices:
        raise ModelError(
            tr(
                "The server sent no reply: `choices` is empty. It may be busy, or it may have "
                "filtered the request. Try again, or change the request."
            )
        )
    choice = completion.choices[0]
    reply = choice.message or _Reply()
    parts = _content_parts(reply)
    texts = [part.text for part in parts if part.type == "text" and part.text is not None]
    text = "".join(texts)
    finish_reason = str(choice.finish_reason).lower().partition(":")[0]
    if finish_reason in _CUT_OFF:
        raise ReplyError(tr(_CUT_OFF[finish_reason]), text=text)
    if refusal := reply.refusal or "".join(part.refusal or "" for part in parts):
        raise ReplyError(tr("The model refused: {refusal}", refusal=refusal), text=text)
    calls = reply.tool_calls or []
    if not texts and not calls:
        raise ReplyError(tr("The reply has no content and calls no tool."))
    fields = {"role": "assistant", "content": text, "tool_calls": list(map(_decode_call, calls))}
    message = with_call_ids(read_message({**(reply.model_extra or {}), **fields}), turn)
    pairs = zip(message.tool_calls, calls, strict=True)
    # These stand beside the calls, because LangGraph refuses a tool call with an unknown key.
    if extras := {ours["id"]: sent.extra_content for ours, sent in pairs if sent.extra_content}:
        message["tool_call_extras"] = extras
    return message


def _content_parts(reply: _Reply) -> list[_ContentPart]:
    if isinstance(reply.content, str):
        return [_ContentPart(text=reply.content)]
    return reply.content or []


def _decode_call(call: _Call) -> dict[str, Any]:
    name, arguments = call.function.name, call.function.arguments
    if arguments in (None, ""):  # Some servers send these for no arguments.
        arguments = {}
    text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    try:
        args = parse_object(text)
    except ReplyError as error:
        reason = tr(
            "The model called {name!r} with arguments that cannot be read. {reason}",
            name=name,
            reason=error.args[0],
        )
        raise ReplyError(reason, text=text) from None
    return {"name": name, "args": args, "id": call.id}
