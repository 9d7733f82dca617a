"""Make LangChain's messages, and LangGraph's Send and Command, from the record's forms of them."""

from typing import Any

from langchain_core import messages
from langchain_core.documents import Document
from langgraph import types

from kit.record.calls import ToolCommand
from kit.record.file.value_reader import LoadedMessage
from kit.record.steps import Send
from kit.reruns.values import OTHER, Rebuilder
from kit.text.messages import ChatMessage, removed_id

_CLASSES: dict[str, type[messages.BaseMessage]] = {
    "user": messages.HumanMessage,
    "assistant": messages.AIMessage,
    "system": messages.SystemMessage,
    "tool": messages.ToolMessage,
}


def rebuilder_for(app: Any) -> Rebuilder:
    return Rebuilder([*_schemas_of(app), Document], _special)


def message_for(chat: ChatMessage, rebuilder: Rebuilder, *, as_chunk: bool = False) -> Any:
    fields: dict[str, Any] = {"content": chat.text, "id": chat.id, "name": chat.name}
    fields |= rebuilder.rebuild(chat.extras, is_strict=False)
    if "role" in fields:  # It has a role of its own, such as "critic".
        return messages.ChatMessage(**fields)
    own: dict[str, Any] = {}
    if chat.role == "tool":
        own = {"tool_call_id": chat.tool_call_id, "status": "error" if chat.is_error else "success"}
    elif chat.role == "assistant":
        own["tool_calls"] = [
            {"name": call.name, "args": rebuilder.rebuild(call.args), "id": call.id}
            for call in chat.tool_calls
        ]
        own["invalid_tool_calls"] = [call._asdict() for call in chat.invalid_tool_calls]
    is_chunk = chat.role == "assistant" and (as_chunk or chat.type_name == "AIMessageChunk")
    return (messages.AIMessageChunk if is_chunk else _CLASSES[chat.role])(**fields, **own)


def _special(value: Any, rebuilder: Rebuilder) -> Any:
    match value:
        case ChatMessage():
            return message_for(value, rebuilder)
        case LoadedMessage():
            return rebuilder.rebuild(dict(value))
        case {"type": "remove"} if removed := removed_id(value):
            return messages.RemoveMessage(removed)
        case Send(node, arg):
            return types.Send(node, rebuilder.rebuild(arg))
        case ToolCommand(update, goto, to_parent):
            targets = rebuilder.rebuild(goto)
            is_one_name = len(targets) == 1 and isinstance(targets[0], str)
            return types.Command(
                update=rebuilder.rebuild(update),
                goto=targets[0] if is_one_name else list(targets) or (),
                graph=types.Command.PARENT if to_parent else None,
            )
    return OTHER


def _schemas_of(app: Any) -> list[Any]:
    builder = getattr(app, "builder", None)
    inner = [graph for node in getattr(app, "nodes", {}).values() for graph in node.subgraphs]
    own = [builder.state_schema, *builder.schemas] if builder else []
    return own + [schema for graph in inner for schema in _schemas_of(graph)]
