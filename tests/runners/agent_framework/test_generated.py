"""Random workflows. The framework's own events, and what the executors saw, are the judge."""

import os
from collections import Counter
from random import Random

import pytest
from agent_framework import Case, Default

from kit import diagnose, observe
from tests.runners.agent_framework.workflows import last, plain_run, relay, starting, step

SEEDS = range(int(os.environ.get("GRAPHS", 60)))


def any_workflow(seed, seen):
    """Any edges at all. Each message is new, and `seen` gets each receiver and each question."""
    random, sent = Random(seed), Counter()

    def executor(name):
        wrong_type, target = random.random() < 0.1, random.choice([None] * 8 + names)

        async def work(message, ctx):
            seen.extend((name, each) for each in (message if type(message) is list else [message]))
            sent[name] += 1
            if name == names[-1] or not name.endswith("3"):
                await ctx.yield_output(name)
            text = f"{name}#{sent[name]}"
            await ctx.send_message(text.encode() if wrong_type else text, target_id=target)

        return step(name, work, str | list[str])

    def condition():
        salt = random.random()
        return lambda message: seen.append(salt) or Random(f"{salt}{message}").random() < 0.6

    names = [f"n{at}" for at in range(random.randint(3, 7))]
    nodes, used = [executor(name) for name in names], set()
    builder = starting(nodes[0], max_iterations=6)
    for at, node in enumerate(nodes[1:], 1):
        source, other = random.choice(nodes[:at]), random.choice(nodes)
        kind = random.choice(["edge", "condition", "switch", "select", "fan-out", "fan-in"])
        pairs = {(source, node), (other, node) if kind == "fan-in" else (source, other)}
        if (source, node) in used:
            continue
        if kind in ("edge", "condition") or len(pairs) == 1 or pairs & used:
            builder.add_edge(source, node, condition=condition() if kind == "condition" else None)
            pairs = {(source, node)}
        elif kind == "switch":
            builder.add_switch_case_edge_group(source, [Case(condition(), node), Default(other)])
        elif kind == "select":
            holds = condition()
            builder.add_multi_selection_edge_group(
                source, [node, other], lambda m, ids, f=holds: [i for i in ids if f(f"{m}{i}")]
            )
        elif kind == "fan-out":
            builder.add_fan_out_edges(source, [node, other])
        else:
            builder.add_fan_in_edges([source, other], node)
        used |= pairs
    return builder.build()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_record_is_what_really_ran(seed):
    plainly, watched = [], []
    steps, outputs, error = plain_run(any_workflow(seed, plainly), "go")
    run = observe(any_workflow(seed, watched), "go")
    assert watched == plainly
    assert [sorted(each.nodes) for each in run.steps] == steps
    assert (run.state["outputs"], run.outcome) == (outputs, "step_limit" if error else "finished")

    messages = [(task.node, message) for task in run.tasks for message in task.messages]
    got = {each for each in plainly if type(each) is tuple} - {("n0", "go")}
    assert {(to, m.value) for _, m in messages for to in m.receivers} == got
    assert error or not any(message.edges("stopped") for _, message in messages)
    named = {finding.node for finding in diagnose(run, notices=True)}
    assert {sender for sender, message in messages if message.is_lost} <= named


def correct_workflow(seed):
    """A row of parts, each of which passes one number on to the next."""
    random, names = Random(seed), (f"n{at}" for at in range(99))
    builder = starting(tail := relay(next(names)))
    for _ in range(random.randint(1, 5)):
        a, b = (relay(next(names), lambda n: n + 1) for _ in "ab")
        kind = random.choice(["conditions", "switch", "select", "fan-in", "loop"])
        end = relay(next(names), sum if kind == "fan-in" else int)
        if kind == "conditions":
            builder.add_edge(tail, a, lambda n: n % 2).add_edge(tail, b, lambda n: not n % 2)
        elif kind == "switch":
            builder.add_switch_case_edge_group(tail, [Case(lambda n: n % 3, a), Default(b)])
        elif kind == "select":
            builder.add_multi_selection_edge_group(tail, [a, b], lambda n, ids: [ids[n % 2]])
        if kind == "fan-in":
            builder.add_fan_out_edges(tail, [a, b]).add_fan_in_edges([a, b], end)
        elif kind == "loop":
            builder.add_chain([tail, a, b]).add_edge(b, a, lambda n: n % 3)
            builder.add_edge(b, end, lambda n: not n % 3)
        else:
            builder.add_edge(a, end).add_edge(b, end)
        tail = end
    return builder.add_edge(tail, last("end")).build()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_correct_workflow_has_no_finding(seed):
    run = observe(correct_workflow(seed), seed)
    assert (len(run.state["outputs"]), diagnose(run, notices=True)) == (1, [])
