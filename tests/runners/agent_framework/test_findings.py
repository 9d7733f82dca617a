import asyncio

import pytest
from agent_framework import Case, Default, WorkflowExecutor

from kit import diagnose, load_run, observe
from kit.diagnosis.reasons import why_not
from kit.diagnosis.sentences.agent_framework import SENTENCES
from kit.examples.chat_client import scripted_agent
from tests.diagnosis.in_chinese import assert_same_in_chinese
from tests.runners.agent_framework.workflows import (
    chain,
    codes,
    diamond,
    last,
    relay,
    starting,
    step,
)


def edges(start=None, **conditions):
    builder = starting(start := start or relay("start"))
    for name, condition in conditions.items():
        builder.add_edge(start, last(name), condition=condition)
    return builder.build()


def selecting(choose, start=None, takes=int):
    builder = starting(start := start or relay("start"))
    targets = [last("a"), last("b", takes)]
    return builder.add_multi_selection_edge_group(start, targets, choose).build()


def switch(*conditions):
    cases = [
        Case(each, last(f"n{at}")) if each else Default(last("other"))
        for at, each in enumerate(conditions)
    ]
    return starting(start := relay("start")).add_switch_case_edge_group(start, cases).build()


def together(work, message=lambda n: n):
    start = relay("start", message)
    return starting(start).add_fan_out_edges(start, [step(n, work(n)) for n in "ab"]).build()


def setting(value):
    def work(name):
        async def write(n, ctx):
            ctx.set_state("total", value(name, ctx))

        return write

    return work


async def send_and_yield(n, ctx):
    await ctx.yield_output(n)
    await ctx.send_message(n)


async def send_twice(n, ctx):
    await ctx.send_message(n)
    await asyncio.sleep(0)
    await ctx.send_message(n)


async def forget(n, ctx):
    ctx.send_message(n)


async def give_back(n, ctx):
    return n


async def take_one(items, ctx):
    items.pop()


async def only_read(items, ctx):
    await ctx.yield_output(len(items))


async def send_in_a_task(n, ctx):
    await asyncio.create_task(ctx.send_message(n))


def used_before():
    workflow = diamond(lambda n, ids: [ids[n]])
    observe(workflow, 0)
    return workflow


def leftover():
    start, a, b = relay("start"), relay("a"), relay("b")
    builder = starting(start).add_fan_out_edges(start, [a, b]).add_edge(b, a)
    return builder.add_fan_in_edges([a, b], last("join", list[int])).build()


def circle():
    a, b = relay("a"), relay("b")
    return starting(a, max_iterations=4).add_edge(a, b).add_edge(b, a).build()


def agents_in_a_loop():
    writer, judge = scripted_agent("writer", "A draft."), scripted_agent("judge", "Good.")
    builder = starting(start := relay("start", str)).add_edge(start, writer).add_edge(writer, judge)
    return builder.add_edge(judge, writer, condition=lambda reply: False).build()


def never(n):
    return False


FAULTS = {
    "message_dropped.no_edge": lambda: chain(relay("start")),
    "message_dropped.sub_workflow": lambda: chain(WorkflowExecutor(chain(last("a", int)), "in")),
    "message_dropped.type": lambda: chain(relay("start", str), last("end", int)),
    "message_dropped.target_id": lambda: chain(relay("start", to="ned"), last("end")),
    "message_dropped.not_selected": lambda: selecting(lambda n, ids: ["a"], relay("s", to="b")),
    "message_dropped.fan_in": lambda: diamond(a=relay("a", str), b=relay("b", str)),
    "no_condition_held": lambda: edges(a=never, b=never),
    "empty_selection": lambda: selecting(lambda n, ids: []),
    "message_unused.no_edge": lambda: chain(step("start", send_and_yield)),
    "message_unused.conditions": agents_in_a_loop,
    "message_unused.selection": lambda: selecting(lambda n, ids: [], step("s", send_and_yield)),
    "message_unused.fan_in": leftover,
    "condition_returned_text": lambda: edges(a=lambda n: "No"),
    "text_counted_as_true": lambda: edges(a=lambda n: "a long text"),
    "default_hides_case": lambda: switch(None, lambda n: True),
    "fan_in_never_fired": lambda: diamond(lambda n, ids: ["a"]),
    "fan_in_joined_old_message": used_before,
    "missing_await": lambda: chain(step("start", forget), last("end")),
    "result_returned": lambda: chain(step("start", give_back), last("end")),
    "state_overwritten": lambda: together(setting(lambda name, ctx: name)),
    "shared_message_changed": lambda: together(lambda name: take_one, lambda n: [n, n]),
    "step_limit.supersteps": circle,
}
CORRECT = {
    "a side branch that is not taken": lambda: edges(main=None, audit=never),
    "a switch": lambda: switch(never, lambda n: True, None),
    "a fan-in": diamond,
    "a last agent": lambda: chain(relay("start", str), scripted_agent("writer", "A draft.")),
    "an executor that sends nothing": lambda: together(setting(lambda name, ctx: 1)),
    "a total that is read first": lambda: together(
        setting(lambda name, ctx: ctx.get_state("total", 0) + 1)
    ),
    "a shared message that is only read": lambda: together(lambda name: only_read, lambda n: [n]),
    "a message that its only receiver changes": lambda: chain(
        relay("start", lambda n: [n]), step("end", take_one)
    ),
    "a send in a task": lambda: chain(step("start", send_in_a_task), last("end")),
    "two messages": lambda: chain(step("start", send_twice), last("end")),
    "edges that sort by type": lambda: (
        starting(start := relay("start"))
        .add_fan_out_edges(start, [last("numbers", int), last("texts", str)])
        .build()
    ),
}


@pytest.mark.filterwarnings("ignore:coroutine 'WorkflowContext.send_message' was never awaited")
@pytest.mark.parametrize("id", FAULTS)
def test_each_fault_has_its_finding_also_after_saving(id, tmp_path):
    run = observe(FAULTS[id](), 1)
    run.save(tmp_path / "run.json")
    assert set(codes(run)) == {id}
    assert_same_in_chinese(run)
    found = [diagnose(each, notices=True) for each in (run, load_run(tmp_path / "run.json"))]
    assert [*map(str, found[0])] == [*map(str, found[1])]


def test_every_sentence_is_tried():
    assert SENTENCES.keys() - FAULTS.keys() == {"answer_ignored.no_handler"}


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_workflow_has_no_finding_and_no_notice(name):
    run = observe(CORRECT[name](), 1)
    assert (run.outcome, codes(run)) == ("finished", [])


def test_a_chosen_target_of_the_wrong_type_is_named_although_another_got_the_message():
    [finding] = diagnose(observe(selecting(lambda n, ids: ids, takes=list[str] | None), 1))
    assert "'b' takes only list[str] | NoneType" in finding.message


def test_an_answer_that_no_handler_takes_is_named():
    paused = observe(chain(step("ask", lambda n, ctx: ctx.request_info("Sure?", bool))), 1)
    assert codes(paused.resume(True)) == ["answer_ignored.no_handler"]


def test_a_default_that_hides_a_case_needs_no_run():
    assert codes(switch(None, never)) == ["default_hides_case"]


def test_a_fault_in_a_sub_workflow_has_its_place():
    inner = WorkflowExecutor(chain(relay("lost", takes=int)), "inner")
    [finding] = diagnose(observe(chain(relay("start"), inner, last("end")), 1))
    assert (finding.place, finding.step) == ("inner/lost", "2.1")


@pytest.mark.parametrize(
    ("id", "node", "reason"),
    [
        ("no_condition_held", "b", "it had no receiver. The condition for a was false."),
        ("message_dropped.type", "end", "end takes only int, so it was dropped there."),
        ("message_dropped.target_id", "end", "Its target_id was 'ned'."),
        ("empty_selection", "a", "selection_func returned []."),
        ("default_hides_case", "n1", "of the type int to other. The switch took “Default”."),
        ("fan_in_never_fired", "join", "join was still waiting for b."),
        ("result_returned", "end", "it returned its result, and nothing reads that."),
    ],
)
def test_why_not_gives_the_true_reason(id, node, reason):
    assert reason in why_not(observe(FAULTS[id](), 1), node).sentence
