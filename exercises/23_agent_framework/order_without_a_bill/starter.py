# Every order must end with one output, such as "Please pay 25." An order of less than 50 goes
# through `add_postage`, which adds 5. Any other order goes directly to `bill`.
#
# Today some orders get no bill, and there is no error. Find all three bugs.
from agent_framework import WorkflowBuilder, WorkflowContext, executor


@executor
async def add_up(prices: list[int], ctx: WorkflowContext[int]) -> None:
    await ctx.send_message(f"{sum(prices)}")


@executor
async def add_postage(total: int, ctx: WorkflowContext[int]) -> None:
    return total + 5


@executor
async def bill(total: int, ctx: WorkflowContext[int, str]) -> None:
    await ctx.yield_output(f"Please pay {total}.")


def build():
    builder = WorkflowBuilder(start_executor=add_up)
    builder.add_edge(add_up, add_postage, condition=lambda total: total < 50)
    builder.add_edge(add_up, bill, condition=lambda total: total > 50)
    builder.add_edge(add_postage, bill)
    return builder.build()
