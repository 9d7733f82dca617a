# Two couriers deliver parcels. The bike takes up to 10 kilos, and costs 8 plus 1 for each kilo.
# The van takes 5 kilos or more, with no upper limit, and costs 2 for each kilo. For every parcel,
# both couriers run. Then `choose` must run once, and yield the lowest price.
#
# Today a light or a heavy parcel gets no price, or the price of another customer's parcel. Fix
# that. Keep the fan-in. The checks use one workflow object for all their parcels.
from agent_framework import WorkflowBuilder, WorkflowContext, executor


@executor
async def ask(kilos: int, ctx: WorkflowContext[int]) -> None:
    await ctx.send_message(kilos)


@executor
async def bike(kilos: int, ctx: WorkflowContext[int]) -> None:
    if kilos <= 10:
        await ctx.send_message(8 + kilos)


@executor
async def van(kilos: int, ctx: WorkflowContext[int]) -> None:
    if kilos >= 5:
        await ctx.send_message(2 * kilos)


@executor
async def choose(offers: list[int], ctx: WorkflowContext[int, int]) -> None:
    await ctx.yield_output(min(offers))


def build():
    builder = WorkflowBuilder(start_executor=ask)
    builder.add_fan_out_edges(ask, [bike, van])
    builder.add_fan_in_edges([bike, van], choose)
    return builder.build()
