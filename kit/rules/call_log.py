"""Collect the calls of the running task, from the start of each call to its end."""

from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import replace
from time import perf_counter
from typing import Any

from kit.record.calls import Call, Ending, ToolCall
from kit.record.failure import Failure
from kit.record.message_copies import MessageCopies
from kit.record.run import Outcome, Run

_ENDINGS: dict[Outcome, Ending] = {
    "finished": "returned",
    "paused": "paused",
    "failed": "raised",
    "step_limit": "raised",
}


class OpenCall:
    """A call that has started. If it never ends, the record says that it was cancelled."""

    def __init__(self, call: Call, log: "CallLog", tool: "OpenCall | None") -> None:
        self.call = call
        self.log = log
        self.tool = tool  # The tool that made this call, if one did.
        self.inside: list[OpenCall] = []  # For a tool, the calls that it made.
        self.has_ended = False
        self._began = perf_counter()

    def end(self, ending: Ending = "returned", **fields: Any) -> None:
        seconds = perf_counter() - self._began
        self.call = replace(self.call, ending=ending, seconds=seconds, **fields)
        self.has_ended = True

    def fail(self, error: Exception, **fields: Any) -> None:
        self.end("raised", failure=Failure.of(error, self.call.node, self.call.router), **fields)

    def end_with_run(self, run: Run) -> None:
        """End the call of a graph in the way that its run ended."""
        self.end(_ENDINGS[run.outcome], failure=run.failure, inner=run)


class CallLog:
    """The calls of one attempt of a task, in the order in which they started."""

    def __init__(self, address: tuple[str, ...], messages: MessageCopies) -> None:
        self.address = address  # The nodes that the task's graph runs inside, and then its own.
        self.node = address[-1]
        self.messages = messages
        self._calls: list[OpenCall] = []

    def start(self, call: Call, router: str | None) -> OpenCall:
        tool = _latest_tool.get()
        while tool and tool.has_ended:
            tool = tool.tool
        tool = tool if tool and tool.log is self else None  # Or it called the graph of this task.
        call = replace(call, node=self.node, router=router, ending="cancelled")
        opened = OpenCall(call, self, tool)
        (tool.inside if tool else self._calls).append(opened)
        if isinstance(call, ToolCall):
            _latest_tool.set(opened)
        return opened

    def recorded(self) -> tuple[Call, ...]:
        return _recorded(self._calls)


# The tool that started last in this context. It is never reset, because LangChain may report the
# end of a tool from another context.
_latest_tool: ContextVar[OpenCall | None] = ContextVar("latest_tool", default=None)


def _recorded(calls: Iterable[OpenCall]) -> tuple[Call, ...]:
    return tuple(
        replace(each.call, calls=_recorded(each.inside))
        if isinstance(each.call, ToolCall) and each.inside
        else each.call
        for each in calls
    )
