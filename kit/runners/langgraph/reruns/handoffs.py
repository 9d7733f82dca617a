"""Fit the Command that a tool once returned to the conversation of the rerun.

A handoff writes the whole conversation again, and the rerun has given some of those messages new
ids. With their old ids they would be added a second time, and a removal would miss them.
"""

from contextlib import suppress
from typing import Any

from langchain_core.messages import BaseMessage, RemoveMessage
from langchain_core.runnables.config import ensure_config
from langgraph.types import Command, Send

from kit.record.calls import ModelCall
from kit.record.run import Run
from kit.runners.langgraph.internals import READ
from kit.text.messages import ChatMessage, as_chat


def use_current_messages(command: Command[Any], recorded: Run) -> None:
    """Change the command's lists of messages in place. Call this inside the running task."""
    sends = command.goto if isinstance(command.goto, list) else []
    for values in [command.update, *(each.arg for each in sends if isinstance(each, Send))]:
        for key, written in values.items() if isinstance(values, dict) else ():
            if _are_messages(written):
                _replace_old(written, _messages_under(key), recorded)


def _are_messages(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(each, BaseMessage) for each in value)


def _messages_under(key: str) -> list[BaseMessage]:
    with suppress(KeyError):  # The key belongs only to the graph around this one.
        if _are_messages(held := ensure_config()["configurable"][READ](key, False)):
            return [each for each in held if isinstance(each, BaseMessage)]
    return []


def _replace_old(written: list[Any], held: list[BaseMessage], recorded: Run) -> None:
    """A message with an id that the state lacks stands for the first one that says the same."""
    ids = {getattr(each, "id", None) for each in written}
    unknown = ids - {each.id for each in held} - {None}
    renamed = [(_content(as_chat(each)), each) for each in held if each.id not in ids]
    for place, message in enumerate(written):
        if getattr(message, "id", None) not in unknown:
            continue
        is_removal = isinstance(message, RemoveMessage)
        content = _content(_sent_as(message.id, recorded) if is_removal else as_chat(message))
        if (
            at := next((n for n, each in enumerate(renamed) if each[0] == content), None)
        ) is not None:
            _, current = renamed.pop(at)
            written[place] = RemoveMessage(str(current.id)) if is_removal else current


def _sent_as(message_id: str, run: Run) -> ChatMessage | None:
    sent = (each for call in run.calls if isinstance(call, ModelCall) for each in call.input)
    return next((each for each in sent if each.id == message_id), None)


def _content(chat: ChatMessage | None) -> object:
    return chat and (chat.role, chat.text, [(call.name, call.args) for call in chat.tool_calls])
