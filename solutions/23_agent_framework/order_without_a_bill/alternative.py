from agent_framework import Case, Default, WorkflowBuilder, WorkflowContext, executor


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
    cases = [Case(condition=lambda total: total >= 50, target=bill), Default(target=add_postage)]
    builder.add_switch_case_edge_group(add_up, cases)
    builder.add_edge(add_postage, bill)
    return builder.build()
