"""Wrap methods of Agent Framework's classes while a run is watched.

A wrapper finds its log in a context variable. So a workflow that runs at the same time, and that
nobody watches, passes through unchanged. The objects of the user's workflow are never altered.
"""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from copy import copy
from typing import Any, NamedTuple

from agent_framework import (
    BaseChatClient,
    Edge,
    Executor,
    FunctionTool,
    InProcRunnerContext,
    SwitchCaseEdgeGroup,
    Workflow,
    WorkflowContext,
    WorkflowMessage,
)

from kit.record.calls import GraphCall
from kit.record.failure import Failure
from kit.record.notes import IgnoredResult
from kit.record.steps import Interrupt
from kit.rules.running import current_task, task_of_another_engine
from kit.runners.agent_framework import calls
from kit.runners.agent_framework.internals import private_class
from kit.runners.agent_framework.routing import MessageLog, Passage
from kit.runners.agent_framework.run_log import RunLog
from kit.runners.agent_framework.task_log import TaskLog
from kit.runners.agent_framework.values import recorded
from kit.runners.agent_framework.wrappers import Method, Wrappers


class _Carrying(NamedTuple):
    """An edge group is at work on a message. The input and an answer have no sender."""

    group_id: str
    message: MessageLog | None = None
    passage: Passage | None = None
    joined: list[WorkflowMessage] | None = None  # For a fan-in, all the messages that it holds.


_log: ContextVar[RunLog | None] = ContextVar("log", default=None)
_task: ContextVar[TaskLog | None] = ContextVar("task", default=None)
_carrying: ContextVar[_Carrying | None] = ContextVar("carrying", default=None)


async def watched(log: RunLog, start: Callable[[], Awaitable[Any]]) -> Any:
    """Await a run of the log's workflow. Its error is noted, and raised."""
    outer, task, kits = _log.set(log), _task.set(None), current_task.set(None)
    log.error = None
    try:
        with _wrappers.in_place():
            return await start()
    except Exception as error:
        log.error = error
        raise
    finally:
        current_task.reset(kits)
        _task.reset(task)
        _log.reset(outer)


def _running(part: object = None) -> tuple[RunLog, TaskLog] | None:
    """The log and the task, unless this context or state is that of a workflow with no log."""
    log, task = _log.get(), _task.get()
    return (log, task) if log and task and part in (None, log.context, log.state) else None


# Supersteps and edges.


def _drain_messages(context: Any, original: Method) -> Any:
    if (log := _log.get()) and context is log.context:
        log.start_step()
    return original(context)


def _has_checkpointing(context: Any, original: Method) -> Any:
    """A run that is only tried out saves nothing in the user's checkpoint storage."""
    log = _log.get()
    return (not log or log.writes_back) and original(context)


async def _carry(runner: Any, original: Method, message: Any, state: Any, context: Any) -> Any:
    """Each edge group works in an asyncio task of its own, so `_carrying` needs no reset."""
    log, group = _log.get(), runner._edge_group
    if not log or context is not log.context:
        return await original(runner, message, state, context)
    if not (sent := log.sent.get(id(message))):
        _carrying.set(_Carrying(group.id))
        return await original(runner, message, state, context)

    passage, joined = sent.passages[group.id], None
    if hasattr(runner, "_buffer"):
        joined = [*(each for held in runner._buffer.values() for each in held), message]
    elif getattr(group, "selection_func", None) and not isinstance(group, SwitchCaseEdgeGroup):
        runner = copy(runner)
        runner._selection_func = passage.asking(runner._selection_func, selects=True)
    _carrying.set(_Carrying(group.id, sent, passage, joined))
    try:
        return await original(runner, message, state, context)
    except Exception as error:
        if passage.route.router and "delivered" not in passage.fates.values():
            sender = next(task for task in log.tasks if sent in task.sent)
            sender.failure = Failure.of(error, sender.node.name, passage.route.router.name)
            passage.has_failed = True
        raise
    finally:
        passage.settle(message, log.workflow.executors)


def _should_route(edge: Any, original: Method, data: Any) -> Any:
    if edge._condition and (carrying := _carrying.get()) and carrying.passage:
        edge = copy(edge)
        edge._condition = carrying.passage.asking(edge._condition)
    return original(edge, data)


def _condition_of_case(case: Any, original: Method) -> Any:
    carrying = _carrying.get()
    return (
        carrying.passage.asking(original(case)) if carrying and carrying.passage else original(case)
    )


# Executors.


def _find_handler(executor: Executor, original: Method, message: Any) -> Any:
    handler, log, carrying = original(executor, message), _log.get(), _carrying.get()
    if not (log and carrying):
        return handler

    async def handle(data: Any, context: Any) -> Any:
        task = log.start_task(executor.id)
        if carrying.joined:
            log.join(task, carrying.group_id, carrying.joined)
        elif carrying.passage:
            carrying.passage.arrive(executor.id)
        own, kits, carried = _task.set(task), task_of_another_engine.set(task), _carrying.set(None)
        try:
            result = await handler(data, context)
        except Exception as error:
            task.failure = Failure.of(error, executor.id)
            raise
        finally:
            task.ended = log.now()
            _carrying.reset(carried)
            task_of_another_engine.reset(kits)
            _task.reset(own)
        if result is not None and not task.has_used_context:
            task.note(IgnoredResult(type(result).__name__))
        if carrying.message and not carrying.joined:
            log.step.check_message(task, carrying.message)
        return result

    return handle


def _to_be_awaited(context: Any, original: Method, *arguments: Any, **options: Any) -> Any:
    if not (task := _task.get()):
        return original(context, *arguments, **options)

    async def awaited() -> Any:
        task.not_awaited.remove(original.__name__)
        return await original(context, *arguments, **options)

    task.has_used_context = True
    task.not_awaited.append(original.__name__)
    awaited.__qualname__ = original.__qualname__  # Python's own warning names it.
    return awaited()


def _send_message(context: Any, original: Method, message: WorkflowMessage) -> Any:
    if running := _running(context):
        running[0].send(running[1], message)
    return original(context, message)


def _add_event(context: Any, original: Method, event: Any) -> Any:
    if event.type in ("output", "request_info") and (running := _running(context)):
        (log, task), value = running, recorded(event.data)
        if event.type == "output":
            task.outputs.append(value)
            log.step.outputs.append(value)
        else:
            log.close_question(event.request_id)  # A sub-workflow asks its open questions again.
            task.questions[event.request_id] = Interrupt(value, event.request_id)
    return original(context, event)


def _send_response(context: Any, original: Method, request_id: str, response: Any) -> Any:
    if (log := _log.get()) and context is log.context:
        log.close_question(request_id)
    return original(context, request_id, response)


def _get_state(state: Any, original: Method, key: str, default: Any = None) -> Any:
    if running := _running(state):
        running[0].step.read(running[1], key)
    return original(state, key, default)


def _set_state(state: Any, original: Method, key: str, value: Any) -> None:
    original(state, key, value)
    if running := _running(state):
        running[0].step.write(running[1], key, value)


def _delete_state(state: Any, original: Method, key: str) -> None:
    original(state, key)
    if running := _running(state):
        running[0].step.write(running[1], key, None)


def _run(workflow: Workflow, original: Method, message: Any = None, **options: Any) -> Any:
    """A workflow that runs inside an executor gets a log of its own, unless it is streamed."""
    running = _running()
    if not running or options.get("stream"):
        return original(workflow, message, **options)
    log, task = running
    if task.node.subgraph:
        inner = log.log_inside(task, workflow, message)
        return watched(inner, lambda: original(workflow, message, **options))

    async def called() -> Any:
        inner = RunLog(workflow, message, log)
        call = task.start_call(GraphCall(name=workflow.name, nodes=tuple(workflow.executors)))
        try:
            return await watched(inner, lambda: original(workflow, message, **options))
        finally:
            call.end_with_run(inner.as_run())

    return called()


def _call_model(client: Any, original: Method, *arguments: Any, **options: Any) -> Any:
    if not (running := _running()):
        return original(client, *arguments, **options)
    running[0].secrets.update(calls.secrets_of(client))
    return calls.call_model(running[1], original, client, *arguments, **options)


def _call_tool(tool: Any, original: Method, /, **options: Any) -> Any:
    task = _task.get()
    return calls.call_tool(task, original, tool, options) if task else original(tool, **options)


def _where_they_go() -> list[tuple[type, str, Method]]:
    state = private_class("State")
    return [
        (Workflow, "run", _run),
        (InProcRunnerContext, "drain_messages", _drain_messages),
        (InProcRunnerContext, "has_checkpointing", _has_checkpointing),
        (InProcRunnerContext, "send_message", _send_message),
        (InProcRunnerContext, "add_event", _add_event),
        (InProcRunnerContext, "send_request_info_response", _send_response),
        (private_class("SingleEdgeRunner"), "send_message", _carry),
        (private_class("FanOutEdgeRunner"), "send_message", _carry),
        (private_class("FanInEdgeRunner"), "send_message", _carry),
        (Edge, "should_route", _should_route),
        (private_class("SwitchCaseEdgeGroupCase"), "condition", _condition_of_case),
        (Executor, "_find_handler", _find_handler),
        (WorkflowContext, "send_message", _to_be_awaited),
        (WorkflowContext, "yield_output", _to_be_awaited),
        (WorkflowContext, "request_info", _to_be_awaited),
        (state, "get", _get_state),
        (state, "set", _set_state),
        (state, "delete", _delete_state),
        (BaseChatClient, "get_response", _call_model),
        (FunctionTool, "invoke", _call_tool),
    ]


_wrappers = Wrappers(_where_they_go)
