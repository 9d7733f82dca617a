from dataclasses import dataclass

from agent_framework import WorkflowBuilder, WorkflowContext, executor


@dataclass
class Draft:
    text: str
    number: int  # The first draft has the number 1.


def build(improve, is_good):
    @executor
    async def write(old: Draft | str, ctx: WorkflowContext[Draft]) -> None:
        old = Draft(old, 0) if isinstance(old, str) else old
        new = Draft(improve(old.text), old.number + 1)
        if is_good(new.text):
            await ctx.send_message(new, target_id="publish")
        else:
            await ctx.send_message(new, target_id="write" if new.number < 3 else "give_up")

    @executor
    async def publish(draft: Draft, ctx: WorkflowContext[Draft, str]) -> None:
        await ctx.yield_output(draft.text)

    @executor
    async def give_up(draft: Draft, ctx: WorkflowContext[Draft, str]) -> None:
        await ctx.yield_output("No draft was good enough.")

    builder = WorkflowBuilder(start_executor=write)
    for target in (write, publish, give_up):
        builder.add_edge(write, target)
    return builder.build()
