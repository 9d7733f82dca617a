"""How the cost of `diagnose` grows: `python -m tests.benchmarks.diagnose [SCALE]`.

Each job is measured at two sizes, the second ten times the first. Time is the processor's, the
best of three. Exits 1 if a cost grows more than 20 times. A quadratic one grows 100 times.
"""

import operator
import sys
import tracemalloc
from itertools import pairwise
from time import process_time
from timeit import repeat
from typing import Annotated, TypedDict

from kit import END, START, Send, StateGraph, diagnose

MOST_GROWTH = 20


class State(TypedDict, total=False):
    count: int
    log: Annotated[list, operator.add]


def count(state):
    return {"count": state["count"] + 1, "log": [state["count"]]}


def nothing(state):
    return None


def run(builder):
    return builder.compile().run({"count": 0}, max_steps=10**6)


def loop(steps, node=count):
    builder = StateGraph(State).add_node("count", node).add_edge(START, "count")
    builder.add_conditional_edges("count", lambda s: "count" if s["count"] < steps else END)
    return run(builder)


def loop_that_only_counts(steps):
    return loop(steps, lambda state: {"count": state["count"] + 1})


def loop_with_a_join(steps):
    builder = StateGraph(State).add_node(count).add_edge(START, "count")
    for name in ("left", "right"):
        builder.add_node(name, nothing).add_edge("count", name).add_edge(name, "join")
    builder.add_node("join", nothing)
    builder.add_conditional_edges("join", lambda s: "count" if s["count"] < steps / 3 else END)
    return run(builder)


def agent_with_a_tool(steps):
    def act(state):
        id = str(state["count"])
        call = {"role": "assistant", "tool_calls": [{"name": "look", "args": {}, "id": id}]}
        result = {"role": "tool", "content": "Nothing.", "tool_call_id": id}
        return {"count": state["count"] + 1, "log": [call, result]}

    return loop(steps, act)


def workers(tasks):
    builder = StateGraph(State).add_node("work", lambda s: {"log": [1]}).add_edge("work", END)
    return run(builder.add_conditional_edges(START, lambda s: [Send("work", {})] * tasks))


def chain_that_can_go_back(nodes):
    builder = StateGraph(State).add_edge(START, "0")
    for name, following in pairwise([*map(str, range(nodes)), END]):
        builder.add_node(name, nothing)
        builder.add_conditional_edges(name, lambda s, to=following: to, ["0", following])
    return run(builder)


def chain_that_runs_twice(nodes):
    """The branches from START differ in length, so every node of the chain runs twice."""
    builder = StateGraph(State).add_node("late", nothing)
    builder.add_edge(START, "0").add_edge(START, "late").add_edge("late", "0")
    for name, following in pairwise([*map(str, range(nodes)), END]):
        builder.add_node(name, nothing).add_edge(name, following)
    return run(builder)


JOBS = {
    loop_that_only_counts: 10_000,
    loop: 1_000,
    loop_with_a_join: 1_000,
    agent_with_a_tool: 200,
    workers: 200,
    chain_that_can_go_back: 200,
    chain_that_runs_twice: 200,
}


def cost(record):
    """The seconds and the megabytes that `diagnose` takes."""
    seconds = min(repeat(lambda: diagnose(record), timer=process_time, number=1, repeat=3))
    tracemalloc.start()
    diagnose(record)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


if __name__ == "__main__":
    scale, growths = float(sys.argv[1]) if sys.argv[1:] else 1, []
    for job, size in JOBS.items():
        size = round(size * scale)
        small, large = cost(job(size)), cost(job(size * 10))
        growths += [large[0] / small[0], large[1] / small[1]]
        print(
            f"{job.__name__:23} {size * 10:7,}: {large[0]:6.3f} s ({growths[-2]:4.1f} times), "
            f"{large[1]:5.1f} MB ({growths[-1]:4.1f} times)"
        )
    sys.exit(max(growths) > MOST_GROWTH)
