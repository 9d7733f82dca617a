"""Runnables that wrap a task, a node, a router or a subgraph, and report to the logs."""

from contextvars import ContextVar
from time import perf_counter
from typing import Any

from langchain_core.runnables import Runnable

from kit.record.notes import ChangedArgument, SwallowedInterrupt
from kit.record.snapshot import snapshot
from kit.record.wiring import Router
from kit.rules.mutation import Fingerprint, changed_keys, fingerprint, has_changed
from kit.rules.running import task_of_another_engine
from kit.runners.langgraph.internals import SCRATCHPAD
from kit.runners.langgraph.pauses import report_taken_answers, watch_questions
from kit.runners.langgraph.run_log import GraphFacts, RunLog
from kit.runners.langgraph.task_log import TaskLog, current_task_log

current_run: ContextVar[RunLog] = ContextVar("current_run")
# During a fork, routers are asked outside any task. These are the logs for their nodes.
rerouted_tasks: ContextVar[dict[str, TaskLog] | None] = ContextVar("rerouted_tasks", default=None)


class Wrapper(Runnable[Any, Any]):
    """Calls `before`, then the inner Runnable, and then `after` or `failed`.

    Several tasks may use one wrapper at the same time, so it stores nothing about a call. What
    `before` returns is passed to `after` or `failed` as `kept`.
    """

    def __init__(self, inner: Any) -> None:
        self.inner, self.name = inner, inner.get_name()

    def before(self, state: Any, config: Any) -> Any:
        raise NotImplementedError

    def after(self, kept: Any, state: Any, result: Any) -> None:
        raise NotImplementedError

    def failed(self, kept: Any, error: BaseException) -> None:
        """The task's wrapper records the error, so most others have nothing to do."""

    def invoke(self, input: Any, config: Any = None, **options: Any) -> Any:
        kept = self.before(input, config)
        try:
            result = self.inner.invoke(input, config, **options)
        except BaseException as error:
            self.failed(kept, error)
            raise
        self.after(kept, input, result)
        return result

    async def ainvoke(self, input: Any, config: Any = None, **options: Any) -> Any:
        kept = self.before(input, config)
        try:
            result = await self.inner.ainvoke(input, config, **options)
        except BaseException as error:
            self.failed(kept, error)
            raise
        self.after(kept, input, result)
        return result


class TaskWrapper(Wrapper):
    """Wraps a node together with its routers. It starts and ends the task's log."""

    def __init__(self, inner: Any, node: str) -> None:
        super().__init__(inner)
        self.node = node

    def before(self, state: Any, config: Any) -> Any:
        """Return the task's log, LangGraph's data on its pauses, and a token for `reset`."""
        task = current_run.get().start_task(self.node, state, config)
        scratchpad = config["configurable"][SCRATCHPAD]
        watch_questions(scratchpad)
        return task, scratchpad, task_of_another_engine.set(task)

    def after(self, kept: Any, state: Any, result: Any) -> None:
        task, scratchpad, _ = kept
        if scratchpad.interrupt_counter() > len(scratchpad.resume) and not task.inner:
            task.notes.append(SwallowedInterrupt(router=_router_that_asked(task)))
        task.note_swallowed_handoffs()
        self._end(*kept)

    def failed(self, kept: Any, error: BaseException) -> None:
        task, _, _ = kept
        task.raised(error)
        self._end(*kept)

    def _end(self, task: TaskLog, scratchpad: Any, token: Any) -> None:
        task.ended = perf_counter() - task.started_at
        if scratchpad.resume:
            task.resumed_with = snapshot(tuple(scratchpad.resume))
        report_taken_answers(scratchpad, task.earlier.last)
        task_of_another_engine.reset(token)


class NodeWrapper(Wrapper):
    """Wraps a node. Only the user's own code is checked for writes that may be mistakes."""

    def __init__(self, inner: Any, *, is_users_own: bool) -> None:
        super().__init__(inner)
        self.is_users_own = is_users_own

    def before(self, state: Any, config: Any) -> Any:
        return fingerprint(state) if self.is_users_own else None

    def after(self, kept: Any, state: Any, result: Any) -> None:
        task = current_task_log()
        if self.is_users_own:
            _note_changes(task, kept, state)
        task.node_returned(result, state, is_users_own=self.is_users_own)


class RouterWrapper(Wrapper):
    """Wraps a router, and records its answer."""

    def __init__(self, inner: Any, node: str, router: Router) -> None:
        super().__init__(inner)
        self.node, self.router = node, router

    def before(self, state: Any, config: Any) -> Any:
        """Return the task's log, the state's fingerprint, and a token for `reset`."""
        # After `Command.PARENT`, a node's routers are called when its task is no longer current.
        rerouted = rerouted_tasks.get()
        task = (
            rerouted[self.node] if rerouted else current_run.get().started_task(self.node, config)
        )
        task.router = self.router.name
        return task, fingerprint(state), task_of_another_engine.set(task)

    def after(self, kept: Any, state: Any, result: Any) -> None:
        task, before, token = kept
        task_of_another_engine.reset(token)
        _note_changes(task, before, state)
        task.decide(result, self.router)

    def failed(self, kept: Any, error: BaseException) -> None:
        _, _, token = kept
        task_of_another_engine.reset(token)


class SubgraphWrapper(Wrapper):
    """Wraps a graph that is a node. Its tasks go to a log of their own."""

    def __init__(self, inner: Any, facts: GraphFacts) -> None:
        super().__init__(inner)
        self.facts = facts

    def before(self, state: Any, config: Any) -> Any:
        task = current_task_log()
        log = RunLog(self.facts, current_run.get().max_steps, task.started_at, task.messages)
        log.find_earlier = task.earlier.take_subgraph
        return task, log, config.get("recursion_limit"), current_run.set(log)

    def after(self, kept: Any, state: Any, result: Any) -> None:
        self.failed(kept, error=None)  # The log is closed in the same way, with no error.

    def failed(self, kept: Any, error: BaseException | None) -> None:
        task, log, limit, token = kept
        current_run.reset(token)
        task.inner = log.finish(error, limit) or task.earlier.take_subgraph()


def _router_that_asked(task: TaskLog) -> str | None:
    """The router that called `interrupt`, or None if it was the node.

    LangGraph counts these calls only for a whole task, so this looks at the source code.
    """
    asking = [router.name for router in task.node.routers if "interrupt" in router.code.mentions]
    return asking[0] if asking and "interrupt" not in task.node.code.mentions else None


def _note_changes(task: TaskLog, before: Fingerprint, state: Any) -> None:
    if has_changed(before, state):
        for key in changed_keys(before, state):
            task.note(ChangedArgument(key))
