from agent_framework import WorkflowBuilder, WorkflowContext, executor


@executor
async def ask(kilos: int, ctx: WorkflowContext[int]) -> None:
    await ctx.send_message(kilos)


@executor
async def bike(kilos: int, ctx: WorkflowContext[list[int]]) -> None:
    await ctx.send_message([8 + kilos] if kilos <= 10 else [])


@executor
async def van(kilos: int, ctx: WorkflowContext[list[int]]) -> None:
    await ctx.send_message([2 * kilos] if kilos >= 5 else [])


@executor
async def choose(offers: list[list[int]], ctx: WorkflowContext[int, int]) -> None:
    await ctx.yield_output(min(price for offer in offers for price in offer))


def build():
    builder = WorkflowBuilder(start_executor=ask)
    builder.add_fan_out_edges(ask, [bike, van])
    builder.add_fan_in_edges([bike, van], choose)
    return builder.build()
