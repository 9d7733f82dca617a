from agent_framework import WorkflowBuilder, WorkflowContext, executor


@executor
async def add_up(prices: list[int], ctx: WorkflowContext[int]) -> None:
    await ctx.send_message(sum(prices))


@executor
async def add_postage(total: int, ctx: WorkflowContext[int]) -> None:
    await ctx.send_message(total + 5)


@executor
async def bill(total: int, ctx: WorkflowContext[int, str]) -> None:
    await ctx.yield_output(f"Please pay {total}.")


def build():
    builder = WorkflowBuilder(start_executor=add_up)
    builder.add_edge(add_up, add_postage, condition=lambda total: total < 50)
    builder.add_edge(add_up, bill, condition=lambda total: total >= 50)
    builder.add_edge(add_postage, bill)
    return builder.build()
