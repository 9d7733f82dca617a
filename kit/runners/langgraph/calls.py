"""Note each call of a model or a tool on the task that made it."""

from contextvars import ContextVar
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.tracers.context import register_configure_hook

from kit.record.notes import ModelCall, Note, ToolCall
from kit.rules.running import task_of_another_engine


class CallCounter(BaseCallbackHandler):
    run_inline = True  # So that it runs in the context of the calling task.
    ignore_chain = True

    def __init__(self) -> None:
        self._models: dict[UUID, str] = {}

    def on_llm_start(self, serialized: Any, prompts: Any, *, run_id: UUID, **details: Any) -> None:
        model = (details.get("metadata") or {}).get("ls_model_name")
        self._models[run_id] = model or (serialized or {}).get("name") or "model"

    def on_chat_model_start(self, serialized: Any, messages: Any, **details: Any) -> None:
        self.on_llm_start(serialized, messages, **details)

    def on_llm_end(self, response: Any, *, run_id: UUID, **details: Any) -> None:
        replies = [getattr(each, "message", None) for each in response.generations[0]]
        usage = getattr(replies[0], "usage_metadata", None) or {} if replies else {}
        model = self._models.pop(run_id, "model")
        _note(ModelCall(model, usage.get("input_tokens"), usage.get("output_tokens")))

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **details: Any) -> None:
        _note(ModelCall(self._models.pop(run_id, "model")))

    def on_tool_start(self, serialized: Any, input_str: str, **details: Any) -> None:
        _note(ToolCall((serialized or {}).get("name") or "tool"))


# While this is set, LangChain adds it to the callbacks of each model and tool. The user's own
# callbacks stay as they are, and a node that calls no model pays nothing.
call_counter: ContextVar[CallCounter | None] = ContextVar("call_counter", default=None)
register_configure_hook(call_counter, inheritable=False)


def _note(note: Note) -> None:
    if task := task_of_another_engine.get():
        task.note(note)
