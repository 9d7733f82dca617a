"""Record the run of a graph that a node or a tool calls itself, as in `agent.invoke(state)`.

Nothing in the outer graph names such a graph, so it cannot be watched beforehand. But every way to
run a graph goes through its `stream` or `astream`, and this module replaces those two methods.
Outside an observed task, the replacements only call LangGraph's own.
"""

from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, closing, contextmanager
from functools import cache, partial, wraps
from typing import Any

from langchain_core.runnables.config import ensure_config
from langgraph.graph.state import CompiledStateGraph

from kit.record.calls import GraphCall
from kit.runners.langgraph.calls import end_with_error
from kit.runners.langgraph.internals import UnsupportedLangGraph
from kit.runners.langgraph.run_log import RunLog
from kit.runners.langgraph.task_log import current_task_log
from kit.runners.langgraph.watch import is_watched_copy, watched
from kit.runners.langgraph.wrappers import current_run

_NO_MORE = object()


@cache
def watch_called_graphs() -> None:
    """Replace the two methods, once."""
    CompiledStateGraph.stream = _replacement("stream", _stream)  # type: ignore[method-assign]
    CompiledStateGraph.astream = _replacement("astream", _astream)  # type: ignore[method-assign]


def _replacement(name: str, recorded: Any) -> Any:
    original = getattr(CompiledStateGraph, name)

    @wraps(original)
    def method(app: Any, *arguments: Any, **options: Any) -> Any:
        twin = _watched_copy(app)
        if twin is None:
            return original(app, *arguments, **options)
        chunks = original(twin, *arguments, **options)
        config = arguments[1] if len(arguments) > 1 else options.get("config")
        return recorded(chunks, _graph_call(app, config))

    return method


def _watched_copy(app: Any) -> Any:
    """The copy to run in place of a graph, or None if the graph is to run as it is."""
    if current_run.get(None) is None or current_task_log() is None or is_watched_copy(app):
        return None
    try:
        return watched(app).copy_of(app)
    except UnsupportedLangGraph:  # It still runs, and its calls count as those of its caller.
        return None


def _stream(chunks: Any, graph_call: Any) -> Iterator[Any]:
    with graph_call as log, closing(chunks):
        while True:
            with _reporting_to(log):
                chunk = next(chunks, _NO_MORE)
            if chunk is _NO_MORE:
                return
            yield chunk


async def _astream(chunks: Any, graph_call: Any) -> AsyncIterator[Any]:
    with graph_call as log:
        async with aclosing(chunks):
            while True:
                with _reporting_to(log):
                    chunk = await anext(chunks, _NO_MORE)
                if chunk is _NO_MORE:
                    return
                yield chunk


@contextmanager
def _reporting_to(log: RunLog) -> Iterator[None]:
    """The caller's own code runs between two chunks, so the log is current only during each."""
    token = current_run.set(log)
    try:
        yield
    finally:
        current_run.reset(token)


@contextmanager
def _graph_call(app: Any, config: Any) -> Iterator[RunLog]:
    """Add the call to the running task, and end it with the run that the log has collected."""
    task, facts = current_task_log(), watched(app).facts
    call = GraphCall(name=app.get_name(), nodes=tuple(facts.wiring.names))
    opened = task.start_call(call)
    tool = opened.tool.call if opened.tool else None
    log = RunLog(facts, None, task.started_at, task.messages)
    log.find_earlier = partial(task.earlier.take_called_graph, call, tool)
    limit = ensure_config(config).get("recursion_limit")
    try:
        yield log
    except BaseException as error:
        end_with_error(opened, error, inner=log.finish(error, limit))
        raise
    opened.end(inner=log.finish(None, limit))
