"""Answer LangChain's models from the record, below the code that reports each call."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from typing import Any
from uuid import UUID, uuid4

from langchain_core.language_models import BaseChatModel, BaseLLM
from langchain_core.outputs import (
    ChatGeneration,
    ChatGenerationChunk,
    ChatResult,
    Generation,
    GenerationChunk,
    LLMResult,
)

from kit.record.calls import Call
from kit.reruns.active import ActiveRerun
from kit.reruns.diverting import divert
from kit.runners.langgraph.reruns.stand_ins import open_call, stand_in
from kit.runners.langgraph.reruns.values import message_for

_EXTRA_WAIT = 1  # Seconds, for a call that was cancelled to be cancelled again.


def answer_models() -> None:
    divert(BaseChatModel, "_generate_with_cache", _reply)
    divert(BaseChatModel, "_agenerate_with_cache", _reply_later)
    for name in ["_generate_helper", "_agenerate_helper"]:
        divert(BaseLLM, name, _complete)
    for name in ["stream", "astream"]:
        divert(BaseChatModel, name, _stream)
        divert(BaseLLM, name, _stream)
    for name in ["_iter_v2_events", "_aiter_v2_events"]:  # These serve `stream_events`.
        divert(BaseChatModel, name, _stream_events)


def _reply(
    rerun: ActiveRerun, _: Any, model: Any, *given: Any, run_manager: Any, **options: Any
) -> ChatResult:
    return _result(rerun, _recorded(rerun, model, run_manager.run_id))


async def _reply_later(
    rerun: ActiveRerun, _: Any, model: Any, *given: Any, run_manager: Any, **options: Any
) -> ChatResult:
    recorded = _recorded(rerun, model, run_manager.run_id)
    if recorded.ending == "cancelled":  # A time limit ended it, or another task's error did.
        await asyncio.sleep(recorded.seconds + _EXTRA_WAIT)
    return _result(rerun, recorded)


def _result(rerun: ActiveRerun, recorded: Call) -> ChatResult:
    rerun.raise_as(recorded)
    return ChatResult(generations=[ChatGeneration(message=rerun.rebuilt(recorded.output))])


def _complete(
    rerun: ActiveRerun, original: Any, model: Any, prompts: Any, stop: Any, runs: Any, **kw: Any
) -> Any:
    """For a model that takes one text, and not messages."""

    def generate(*_: Any, **__: Any) -> LLMResult:
        calls = [_recorded(rerun, model, each.run_id) for each in runs]
        for call in calls:
            rerun.raise_as(call)
        return LLMResult(generations=[[Generation(text=call.output.text)] for call in calls])

    return original(stand_in(model, "_generate", "_agenerate", generate), prompts, stop, runs, **kw)


def _stream(
    rerun: ActiveRerun, original: Any, model: Any, input: Any, config: Any = None, **options: Any
) -> Any:
    run_id = uuid4()
    config = {**(config or {}), "run_id": run_id}
    return original(_streaming(rerun, model, run_id), input, config, **options)


def _stream_events(
    rerun: ActiveRerun, original: Any, model: Any, *given: Any, **options: Any
) -> Any:
    return original(_streaming(rerun, model, options["run_manager"].run_id), *given, **options)


def _streaming(rerun: ActiveRerun, model: Any, run_id: UUID) -> Any:
    """A copy of the model that streams the recorded reply as one chunk."""

    def stream(*_: Any, **__: Any) -> Iterator[Any]:
        recorded = _recorded(rerun, model, run_id)
        reply = recorded.output  # If the stream broke off, this is the part that had arrived.
        if reply and isinstance(model, BaseChatModel):
            yield ChatGenerationChunk(message=message_for(reply, rerun.rebuilder, as_chunk=True))
        elif reply:
            yield GenerationChunk(text=reply.text)
        rerun.raise_as(recorded)

    async def stream_later(*_: Any, **__: Any) -> AsyncIterator[Any]:
        for chunk in stream():
            yield chunk

    twin = model.model_copy()
    vars(twin).update(_stream=stream, _astream=stream_later, rate_limiter=None)
    vars(twin).update(_stream_chat_model_events=None, _astream_chat_model_events=None)
    return twin


def _recorded(rerun: ActiveRerun, model: Any, run_id: UUID) -> Call:
    return rerun.match(open_call(rerun, run_id, type(model).__name__)).call
