"""The calls that the messages of a thread show: the replies of models, and the results of tools.

What a model was sent is not stored. Nor is a call whose reply did not become a message.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

from kit.record.calls import Call, ModelCall, ToolCall
from kit.record.failure import Failure
from kit.record.stored import StoredValues, peek
from kit.text.messages import as_chat


def calls_in(
    writes: StoredValues, state: StoredValues, node: str, known: Iterable[Call] = ()
) -> tuple[Call, ...]:
    """The calls behind the messages that a task added. `known` are those of the graphs it ran."""
    written = [each for each in _messages_in(writes) if isinstance(each, AIMessage | ToolMessage)]
    if not written:
        return ()
    earlier = _messages_in(state)
    seen: set[object] = {each.id or id(each) for each in earlier}
    seen.update(each.id if isinstance(each, ToolCall) else each.output.id for each in known)
    calls: list[Call] = []
    for message in written:
        key = message.id or id(message)
        if key in seen:
            continue
        seen.add(key)
        if isinstance(message, AIMessage):
            calls += _model_call(message, node)
            if _is_from_a_model(message):
                earlier.append(message)
        elif message.tool_call_id not in seen:
            calls += _tool_call(message, earlier, node)
    return tuple(calls)


def _messages_in(values: StoredValues) -> list[BaseMessage]:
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


def _model_call(reply: AIMessage, node: str) -> Iterator[Call]:
    if _is_from_a_model(reply):
        details: dict[str, Any] = reply.response_metadata
        name = details.get("model_name") or details.get("model") or "model"
        yield ModelCall(name=str(name), node=node, output=as_chat(reply))


def _tool_call(result: ToolMessage, earlier: list[BaseMessage], node: str) -> Iterator[Call]:
    asked = (
        call
        for message in reversed(earlier)
        if isinstance(message, AIMessage)
        for call in message.tool_calls
        if call["id"] == result.tool_call_id
    )
    if (call := next(asked, None)) and (output := as_chat(result)):
        failure = Failure("ToolException", output.text, node) if output.is_error else None
        yield ToolCall(
            name=call["name"],
            node=node,
            input=call["args"],
            output=output,
            failure=failure,
            id=call["id"],
        )
