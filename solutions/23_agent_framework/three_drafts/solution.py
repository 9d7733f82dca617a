from dataclasses import dataclass

from agent_framework import Case, Default, WorkflowBuilder, WorkflowContext, executor


@dataclass
class Draft:
    text: str
    number: int  # The first draft has the number 1.


def build(improve, is_good):
    @executor
    async def begin(text: str, ctx: WorkflowContext[Draft]) -> None:
        await ctx.send_message(Draft(text, 0))

    @executor
    async def write(old: Draft, ctx: WorkflowContext[Draft]) -> None:
        await ctx.send_message(Draft(improve(old.text), old.number + 1))

    @executor
    async def publish(draft: Draft, ctx: WorkflowContext[Draft, str]) -> None:
        await ctx.yield_output(draft.text)

    @executor
    async def give_up(draft: Draft, ctx: WorkflowContext[Draft, str]) -> None:
        await ctx.yield_output("No draft was good enough.")

    cases = [
        Case(condition=lambda draft: is_good(draft.text), target=publish),
        Case(condition=lambda draft: draft.number >= 3, target=give_up),
        Default(target=write),
    ]
    builder = WorkflowBuilder(start_executor=begin).add_edge(begin, write)
    return builder.add_switch_case_edge_group(write, cases).build()
