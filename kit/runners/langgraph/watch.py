"""Make a copy of a LangGraph graph whose nodes and routers report to a log.

The user's graph is not changed, and each of their functions is still called once.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any

from langchain_core.runnables import Runnable

from kit.engine.interrupt import task_of_another_engine
from kit.engine.support.mutation import changed_keys, fingerprint
from kit.record.notes import ChangedArgument, SwallowedInterrupt
from kit.record.snapshot import snapshot
from kit.record.wiring import Wiring
from kit.runners.langgraph.async_parts import needs_async
from kit.runners.langgraph.cache import ReportingCache
from kit.runners.langgraph.functions import function_of, is_prebuilt
from kit.runners.langgraph.internals import SCRATCHPAD, UnsupportedLangGraph
from kit.runners.langgraph.reads import with_reads
from kit.runners.langgraph.run_log import GraphFacts, RunLog
from kit.runners.langgraph.task_log import TaskLog
from kit.runners.langgraph.wiring import state_class_of

current_run: ContextVar[RunLog | None] = ContextVar("current_run", default=None)
# During a fork, routers are asked outside any task. These are the logs for their nodes.
rerouted_tasks: ContextVar[dict[str, TaskLog]] = ContextVar("rerouted_tasks")


@dataclass
class _Call:
    result: Any = None


class _Wrapped(Runnable[Any, Any]):
    """Runs a Runnable inside `around(input, config)`, which gets its result."""

    def __init__(self, inner: Any, around: Callable[..., AbstractContextManager[_Call]]) -> None:
        self.inner, self.around, self.name = inner, around, inner.get_name()

    def invoke(self, input: Any, config: Any = None, **options: Any) -> Any:
        with self.around(input, config) as call:
            call.result = self.inner.invoke(input, config, **options)
        return call.result

    async def ainvoke(self, input: Any, config: Any = None, **options: Any) -> Any:
        with self.around(input, config) as call:
            call.result = await self.inner.ainvoke(input, config, **options)
        return call.result


@dataclass
class WatchedGraph:
    """The watched nodes of a graph. They hold nothing of any one run, so they are made once."""

    facts: GraphFacts
    nodes: dict[str, Any]
    needs_async: bool

    @classmethod
    def of(cls, app: Any, wiring: Wiring) -> "WatchedGraph":
        state_class = state_class_of(app.builder, app.builder.state_schema)
        facts = GraphFacts(wiring, state_class, list(app.builder.channels))
        nodes = {name: _watched_node(app, name, wiring) for name in app.nodes}
        return cls(facts, nodes, needs_async(app))

    def copy_of(self, app: Any) -> Any:
        """A copy of the app that runs these nodes."""
        twin = copy(app)
        twin.nodes = self.nodes
        twin.cache = app.cache and ReportingCache(app.cache, _report_cache_hits)
        return twin


def _watched_node(app: Any, name: str, wiring: Wiring) -> Any:
    original, node = app.nodes[name], wiring.nodes[name]
    writers = [_watched_writer(writer, app, name) for writer in original.writers]
    routers = sum(new is not old for new, old in zip(writers, original.writers, strict=True))
    if routers != len(node.routers):
        raise UnsupportedLangGraph(f"a writer for each router of {name!r}")

    bound = original.bound
    if node.subgraph:
        inner = WatchedGraph.of(bound, node.subgraph)
        bound = _Wrapped(inner.copy_of(bound), partial(_in_subgraph, inner.facts))
        bound = _Wrapped(bound, partial(_in_node, False))
    elif name in app.builder.nodes:
        # What a node returns from a graph that it calls has that graph's keys, on purpose.
        is_users_own = function_of(bound) and not is_prebuilt(bound) and not original.subgraphs
        if node.gotos is not None or "Command" in node.code.mentions:
            bound = with_reads(bound)
        bound = _Wrapped(bound, partial(_in_node, bool(is_users_own and wiring.schema.hints)))

    # It keeps the original `bound`, from which LangGraph makes the keys of its cache.
    watched = original.copy({"writers": writers})
    whole_task = original.copy({"bound": bound, "writers": writers}).node
    watched.node = _Wrapped(whole_task, partial(_in_task, name))
    return watched


def _watched_writer(writer: Any, app: Any, node: str) -> Any:
    """LangGraph runs a node's routers as some of its writers. Other writers stay as they are."""
    owner: Any = getattr(getattr(writer, "func", None), "__self__", None)
    for name, branch in app.builder.branches.get(node, {}).items():
        if owner is branch:
            path = _Wrapped(with_reads(branch.path), partial(_in_router, node, name))
            return branch._replace(path=path).run(writer.kwargs["writer"], writer.kwargs["reader"])
    return writer


def _current_task() -> TaskLog:
    task = task_of_another_engine.get()
    assert isinstance(task, TaskLog)
    return task


@contextmanager
def _in_task(name: str, state: Any, config: dict[str, Any]) -> Iterator[_Call]:
    """Around a node together with its routers."""
    run = current_run.get()
    assert run is not None
    task = run.start_task(name, state, config)
    scratchpad = config["configurable"][SCRATCHPAD]
    token = task_of_another_engine.set(task)
    try:
        yield _Call()
        if scratchpad.interrupt_counter() > len(scratchpad.resume) and not task.inner:
            task.router = _router_that_asked(task)
            task.note(SwallowedInterrupt())
    except Exception as error:
        task.raised(error)
        raise
    except BaseException:
        task.was_cancelled = True
        raise
    finally:
        task.ended = perf_counter() - task.clock
        task.resumed_with = snapshot(tuple(scratchpad.resume))
        task_of_another_engine.reset(token)


def _router_that_asked(task: TaskLog) -> str | None:
    """LangGraph counts the calls of `interrupt` for a whole task, so the source must tell."""
    asking = [router.name for router in task.node.routers if "interrupt" in router.code.mentions]
    return asking[0] if asking and "interrupt" not in task.node.code.mentions else None


@contextmanager
def _in_node(is_users_own: bool, state: Any, config: object) -> Iterator[_Call]:
    task, call = _current_task(), _Call()
    with _noting_changes(task, state, is_users_own):
        yield call
    task.node_returned(call.result, state, is_users_own=is_users_own)


@contextmanager
def _in_router(node: str, name: str, state: Any, config: object) -> Iterator[_Call]:
    task, call = rerouted_tasks.get({}).get(node) or _current_task(), _Call()
    token = task_of_another_engine.set(task)
    task.router = name
    try:
        with _noting_changes(task, state, True):
            yield call
        task.decide(call.result)
    finally:
        task_of_another_engine.reset(token)


@contextmanager
def _in_subgraph(facts: GraphFacts, state: object, config: dict[str, Any]) -> Iterator[_Call]:
    task, parent = _current_task(), current_run.get()
    assert parent is not None
    log = RunLog(facts, parent.max_steps, task.clock, task.earlier and task.earlier.inner)
    token, error = current_run.set(log), None
    try:
        yield _Call()
    except BaseException as raised:
        error = raised
        raise
    finally:
        current_run.reset(token)
        task.inner = log.finish(error, config.get("recursion_limit"))


@contextmanager
def _noting_changes(task: TaskLog, state: Any, is_wanted: bool) -> Iterator[None]:
    before = fingerprint(state)
    yield
    if is_wanted and (after := fingerprint(state)) != before:
        for key in changed_keys(before, after):
            task.note(ChangedArgument(key))


def _report_cache_hits(hits: list[tuple[str, Any]]) -> None:
    run = current_run.get()
    # The cache also holds the results of `@task` functions, which are not nodes.
    if run and (of_nodes := [hit for hit in hits if hit[0] in run.graph.wiring.nodes]):
        run.add_cache_hits(of_nodes)
