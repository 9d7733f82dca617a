"""What chat messages show of the calls behind them, for a run whose calls were not recorded.

A reply stands for a call of a model, and a tool's result for a call of that tool. What the model
was sent is not known.
"""

from collections.abc import Iterator

from kit.record.calls import ModelCall, ToolCall
from kit.record.failure import Failure
from kit.record.stored import StoredValues, peek
from kit.text.messages import ChatMessage, ChatToolCall, as_chat


def chat_messages_in(values: StoredValues) -> Iterator[ChatMessage]:
    """The messages of a state or an update. A key may hold one, or a list of them."""
    for value in map(peek, values.values()):
        yield from filter(None, map(as_chat, value if isinstance(value, list) else [value]))


def model_call_behind(reply: ChatMessage, node: str) -> ModelCall:
    details = reply.extras.get("response_metadata")
    name = isinstance(details, dict) and (details.get("model_name") or details.get("model"))
    return ModelCall(name=str(name or "model"), node=node, output=reply)


def tool_call_behind(result: ChatMessage, asked: ChatToolCall, node: str) -> ToolCall:
    failure = failure_told_by(result, node)
    return ToolCall(
        name=asked.name, node=node, input=asked.args, output=result, failure=failure, id=asked.id
    )


def failure_told_by(result: ChatMessage, node: str, router: str | None = None) -> Failure | None:
    """If a tool's error was caught and turned into a result, only that result tells of it."""
    return Failure("ToolException", result.text, node, router) if result.is_error else None
