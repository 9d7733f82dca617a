"""The cost of `observe` on Agent Framework: `python -m tests.benchmarks.agent_framework`.

`observe` and `workflow.run` take turns on new workflows, and each figure is the median ratio of the
pairs. Exits 1 if a ratio is over the target.
"""

import asyncio
import gc
import sys
from functools import partial
from statistics import median
from time import process_time

from kit import observe
from kit.examples.chat_client import scripted_agent
from tests.runners.agent_framework.workflows import chain, last, relay, starting

PAIRS, TARGET = 21, 1.3


def loop():
    add = relay("add", lambda n: n + 1)
    builder = starting(start := relay("start"), max_iterations=1000).add_edge(start, add)
    builder.add_edge(add, start, lambda n: n < 250).add_edge(add, last("end"), lambda n: n >= 250)
    return builder.build(), 0


def wide():
    start, branches = relay("start"), [relay(f"branch{at}") for at in range(50)]
    builder = starting(start).add_fan_out_edges(start, branches)
    return builder.add_fan_in_edges(branches, last("join")).build(), 0


def agents():
    return chain(*(scripted_agent(f"agent{at}", "A reply.") for at in range(20))), "Begin."


def seconds(run, build):
    workflow, given = build()
    began = process_time()
    run(workflow, given)
    return process_time() - began


def main():
    gc.freeze()
    missed = False
    with asyncio.Runner() as runner:

        async def plainly(workflow, given):
            await workflow.run(given)

        watched = partial(seconds, observe)
        bare = partial(seconds, lambda *arguments: runner.run(plainly(*arguments)))
        for title, build in [
            ("A loop of 500 supersteps", loop),
            ("A fan-out to 50 executors, and a fan-in", wide),
            ("A chain of 20 agents", agents),
        ]:
            ratio = median(watched(build) / bare(build) for _ in range(PAIRS))
            missed |= ratio > TARGET
            print(
                "MISSED" if ratio > TARGET else "ok    ", f"{title}: {ratio:.2f} times a plain run"
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
