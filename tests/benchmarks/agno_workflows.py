"""The cost of `observe` on Agno: `python -m tests.benchmarks.agno_workflows`.

`observe` and `workflow.run` take turns on new workflows. Each figure is the median of the pairs'
differences in CPU time, for each Step that ran. Exits 1 if one is over the target.
"""

import gc
import sys
from statistics import median
from time import process_time

from kit import observe
from tests.runners.agno_workflows.building import Condition, Loop, Parallel, agent, flow, step

PAIRS, TARGET_MS = 21, 0.2


def chain():
    return flow(*(step(f"step{at}") for at in range(100)))


def loop():
    either = Condition(evaluator=lambda given: True, steps=[step("a")], else_steps=[step("b")])
    never = Loop(steps=[either, step("c")], end_condition=lambda outputs: False, max_iterations=50)
    return flow(never)


def wide():
    return flow(Parallel(*(step(f"branch{at}") for at in range(50))))


def agents():
    return flow(*(agent(f"agent{at}", "A reply.") for at in range(20)))


def milliseconds(run, build):
    workflow = build()
    began = process_time()
    run(workflow, "Begin.")
    return 1000 * (process_time() - began)


def main():
    gc.freeze()
    missed = False
    for title, build, steps in [
        ("A chain of 100 functions", chain, 100),
        ("A Loop of 50 rounds with a Condition", loop, 100),
        ("A Parallel of 50 functions", wide, 50),
        ("A chain of 20 agents", agents, 20),
    ]:
        pairs = [
            (milliseconds(observe, build), milliseconds(lambda w, given: w.run(given), build))
            for _ in range(PAIRS)
        ]
        extra = median(watched - plain for watched, plain in pairs) / steps
        plain = median(plain for _, plain in pairs) / steps
        missed |= extra > TARGET_MS
        verdict = "MISSED" if extra > TARGET_MS else "ok    "
        print(verdict, f"{title}: {extra:.3f} ms more a step, beside {plain:.3f} ms")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
