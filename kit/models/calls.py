"""Put a call of one of the kit's models into the record of the run that it is in."""

import inspect
from collections.abc import Callable

from kit.engine.messages import Message
from kit.models.interface import Request
from kit.record.calls import ModelCall, OfferedTool
from kit.rules.running import running_task


def call_model(
    name: str, answer: Callable[[Request], Message], request: Request, *, is_live: bool = False
) -> Message:
    """Return `answer(request)`. Outside a run, nothing is recorded."""
    task = running_task()
    if task is None:
        return answer(request)
    messages = task.call_log.messages
    call = ModelCall(
        name=name,
        input=tuple(map(messages.copy_of, request.messages)),
        tools=tuple(OfferedTool(f.__name__, inspect.getdoc(f) or "") for f in request.tools),
        schema=request.schema.__name__ if request.schema else None,
        is_live=is_live,
    )
    opened = task.start_call(call)
    try:
        reply = answer(request)
    except Exception as error:
        opened.fail(error)
        raise
    opened.end(output=messages.copy_of(reply))
    return reply
