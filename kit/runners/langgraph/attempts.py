"""The earlier attempts of a task that starts again, and the graphs that stopped inside them.

LangGraph goes on with such a graph where it stopped. Its run then moves to the new attempt, so
that the record has each of its steps and calls once.
"""

import threading
from collections.abc import Iterator
from dataclasses import replace

from kit.record.calls import Call, GraphCall, ToolCall
from kit.record.run import Run
from kit.record.steps import Task

_taking = threading.Lock()  # The tools of one task run in several threads.


class EarlierAttempts:
    def __init__(self, stopped: Task | None = None) -> None:
        """`stopped` is the task as it was when it paused or failed."""
        self.attempts: tuple[Task, ...] = ()
        if stopped and (stopped.pause or stopped.failure or stopped.calls or stopped.inner):
            self.attempts = (*stopped.earlier, stopped._replace(earlier=()))

    @property
    def last(self) -> Task | None:
        return self.attempts[-1] if self.attempts else None

    def take_subgraph(self) -> Run | None:
        """Take the run of the subgraph out of the last attempt."""
        if not (last := self.last):
            return None
        self.attempts = (*self.attempts[:-1], last._replace(inner=None))
        run: Run | None = last.inner
        return run

    def take_called_graph(self, call: GraphCall, tool: Call | None) -> Run | None:
        """Take out the run of the same graph that stopped in the same tool, or in no tool."""
        with _taking:
            if not (last := self.last):
                return None
            for stopped, its_tool in _stopped_graphs(last.calls, None):
                if stopped.nodes == call.nodes and _identity(its_tool) == _identity(tool):
                    calls = _without_run(last.calls, stopped)
                    self.attempts = (*self.attempts[:-1], last._replace(calls=calls))
                    run: Run = stopped.inner
                    return run
        return None


def _stopped_graphs(
    calls: tuple[Call, ...], tool: Call | None
) -> Iterator[tuple[GraphCall, Call | None]]:
    for call in calls:
        if isinstance(call, ToolCall):
            yield from _stopped_graphs(call.calls, call)
        elif isinstance(call, GraphCall) and call.inner and call.inner.outcome != "finished":
            yield call, tool


def _identity(tool: Call | None) -> tuple[str, str | None] | None:
    return (tool.name, tool.id) if isinstance(tool, ToolCall) else None


def _without_run(calls: tuple[Call, ...], graph: GraphCall) -> tuple[Call, ...]:
    def changed(call: Call) -> Call:
        if isinstance(call, ToolCall):
            return replace(call, calls=_without_run(call.calls, graph))
        return replace(graph, inner=None) if call is graph else call

    return tuple(map(changed, calls))
