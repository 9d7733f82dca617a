"""The calls that the messages of a thread show: the replies of models, and the results of tools.

What a model was sent is not stored. Nor is a call whose reply did not become a message.
"""

from collections.abc import Iterable

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

from kit.record.calls import Call, ToolCall
from kit.record.from_messages import model_call_behind, tool_call_behind
from kit.record.stored import StoredValues, peek
from kit.text.messages import ChatToolCall, as_chat


def calls_in(
    writes: StoredValues, state: StoredValues, node: str, known: Iterable[Call] = ()
) -> tuple[Call, ...]:
    """The calls behind the messages that a task added. `known` are those of the graphs it ran."""
    written = [
        each for each in _langchain_messages_in(writes) if isinstance(each, AIMessage | ToolMessage)
    ]
    if not written:
        return ()
    earlier = _langchain_messages_in(state)
    seen: set[object] = {each.id or id(each) for each in earlier}
    seen.update(each.id if isinstance(each, ToolCall) else each.output.id for each in known)
    calls: list[Call] = []
    for message in written:
        key = message.id or id(message)
        if key in seen or not (chat := as_chat(message)):
            continue
        seen.add(key)
        if isinstance(message, AIMessage):
            if _is_from_a_model(message):
                calls.append(model_call_behind(chat, node))
                earlier.append(message)
        elif message.tool_call_id not in seen and (asked := _request_for(message, earlier)):
            calls.append(tool_call_behind(chat, asked, node))
    return tuple(calls)


def _langchain_messages_in(values: StoredValues) -> list[BaseMessage]:
    """They stay as they are, since to convert the whole state for each task would be slow."""
    messages: list[BaseMessage] = []
    for value in map(peek, values.values()):
        items = value if isinstance(value, list) else [value]
        if items and isinstance(items[-1], BaseMessage):
            messages += [each for each in items if isinstance(each, BaseMessage)]
    return messages


def _is_from_a_model(message: AIMessage) -> bool:
    """A node can also write such a message itself. Only a model's has its metadata or its id."""
    has_details = message.usage_metadata or message.response_metadata.keys() - {"__is_handoff_back"}
    return bool(has_details) or (message.id or "").startswith(("lc_run-", "run-"))


def _request_for(result: ToolMessage, earlier: list[BaseMessage]) -> ChatToolCall | None:
    asked = (
        ChatToolCall(call["name"], call["args"], call["id"])
        for message in reversed(earlier)
        if isinstance(message, AIMessage)
        for call in message.tool_calls
        if call["id"] == result.tool_call_id
    )
    return next(asked, None)
