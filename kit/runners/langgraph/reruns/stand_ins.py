"""What the answers for LangChain's models and for its tools have in common."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from kit.reruns.active import ActiveRerun
from kit.rules.call_log import OpenCall
from kit.runners.langgraph.calls import call_recorder


def open_call(rerun: ActiveRerun, run_id: UUID, name: str) -> OpenCall:
    """The rerun's record of a call that LangChain has just started."""
    recorder = call_recorder.get()
    opened = recorder.open_calls.get(run_id) if recorder else None
    return opened or rerun.refuse_unrecorded(name)


def stand_in(original: Any, name: str, async_name: str, answer: Callable[..., Any]) -> Any:
    """A copy of a model or a tool, in which `answer` replaces a method and its async twin."""

    async def answer_later(*arguments: Any, **options: Any) -> Any:
        return answer(*arguments, **options)

    twin = original.model_copy()
    vars(twin).update({name: answer, async_name: answer_later})
    return twin
