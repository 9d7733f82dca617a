"""Small workflows, and the framework's own account of a run."""

import asyncio
from typing import Any

from agent_framework import (
    Executor,
    FunctionExecutor,
    WorkflowBuilder,
    WorkflowContext,
    handler,
    response_handler,
)

from kit import diagnose


def step(name, work, takes=Any):
    """An executor that awaits `work(message, ctx)`."""

    async def run(message, ctx: WorkflowContext[Any, Any]):
        return await work(message, ctx)

    return FunctionExecutor(run, id=name, input=takes)


def relay(name, change=lambda n: n, to=None, takes=Any):
    return step(name, lambda n, ctx: ctx.send_message(change(n), target_id=to), takes)


def last(name, takes=Any):
    return step(name, lambda n, ctx: ctx.yield_output(f"{name} got {n}"), takes)


def starting(executor, **options):
    return WorkflowBuilder(start_executor=executor, **options)


def chain(*executors, **options):
    builder = starting(executors[0], **options)
    return (builder.add_chain(executors) if executors[1:] else builder).build()


def diamond(choose=lambda n, ids: ids, a=None, b=None):
    start, branches = relay("start"), [a or relay("a"), b or relay("b")]
    builder = starting(start).add_multi_selection_edge_group(start, branches, choose)
    return builder.add_fan_in_edges(branches, last("join", list[int])).build()


class Asker(Executor):
    """Asks about each number, and sends the answer on. It counts what it was asked."""

    def __init__(self, id="ask"):
        super().__init__(id)
        self.seen = []

    @handler
    async def ask(self, n: int, ctx: WorkflowContext[int]) -> None:
        self.seen.append(n)
        await ctx.request_info(f"{self.id} {n}?", int)

    @response_handler
    async def take(self, question: str, answer: int, ctx: WorkflowContext[int]) -> None:
        self.seen.append(answer)
        await ctx.send_message(answer)


def plain_run(workflow, given):
    """The executors of each superstep, the outputs and the type of any error, from its events."""

    async def listen():
        steps, outputs, error = [], [], None
        try:
            async for event in workflow.run(given, stream=True):
                if event.type == "superstep_started":
                    steps.append([])
                elif event.type == "executor_invoked":
                    steps[-1].append(event.executor_id)
                elif event.type == "output":
                    outputs.append(event.data)
        except Exception as raised:
            error = type(raised).__name__
        return [sorted(each) for each in steps if each], outputs, error

    return asyncio.run(listen())


def codes(subject):
    return [each.id for each in diagnose(subject, notices=True)]
