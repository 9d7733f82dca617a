"""The engine beside LangGraph: `python -m tests.benchmarks.engine`. Exits 1 if a target is missed.

The kit is timed with `run`, which keeps its full record, and LangGraph with `invoke` and no
checkpointer. The two take turns, and each figure is the best of its tries.
"""

import compileall
import gc
import operator
import subprocess
import sys
import tracemalloc
from functools import partial
from time import perf_counter
from typing import Annotated, TypedDict

import kit
from kit import END, START
from tests.conformance.engines import ENGINES

TRIES = 7
LIMIT = 100_000


class Count(TypedDict):
    count: int


class Items(TypedDict):
    items: Annotated[list, operator.add]


class Rows(TypedDict):
    rows: list


def loop(engine, schema, node, is_done):
    builder = engine.StateGraph(schema).add_node("work", node).add_edge(START, "work")
    builder.add_conditional_edges("work", lambda state: END if is_done(state) else "work")
    return builder.compile()


def counting(engine, steps):
    def count(state):
        return {"count": state["count"] + 1}

    return loop(engine, Count, count, lambda state: state["count"] == steps), {"count": 0}


def appending(engine, steps):
    def append(state):
        return {"items": [len(state["items"])]}

    return loop(engine, Items, append, lambda state: len(state["items"]) == steps), {"items": []}


def rewriting(engine, steps):
    def rewrite(state):
        return {"rows": state["rows"] + [{"number": len(state["rows"])}]}

    return loop(engine, Rows, rewrite, lambda state: len(state["rows"]) == steps), {"rows": []}


def chatting(engine, steps):
    class Chat(TypedDict):
        messages: Annotated[list, engine.add_messages]

    def reply(state):
        number = int(state["messages"][-1].content) + 1
        return {"messages": [{"role": "assistant", "content": str(number)}]}

    graph = loop(engine, Chat, reply, lambda state: len(state["messages"]) > steps)
    return graph, {"messages": [{"role": "user", "content": "0"}]}


def fanning_out(engine, workers):
    def fan_out(state):
        return [engine.Send("square", {"number": number}) for number in range(workers)]

    builder = engine.StateGraph(Items).add_conditional_edges(START, fan_out)
    builder.add_node("square", lambda job: {"items": [job["number"] ** 2]})
    return builder.compile(), {"items": []}


def on_kit(work, size):
    graph, given = work(kit, size)

    def run():
        record = graph.run(given, max_steps=LIMIT)
        assert record.outcome == "finished", record
        return record

    assert len(run().trace) == size
    return run


def on_langgraph(work, size):
    graph, given = work(ENGINES["langgraph"], size)
    return partial(graph.invoke, given, {"recursion_limit": LIMIT})


def importing(module):
    command = [sys.executable, "-c", f"from {module} import StateGraph"]
    return partial(subprocess.run, command, check=True)


def seconds(action):
    gc.collect()
    began = perf_counter()
    action()
    return perf_counter() - began


def best_of_each(*actions):
    tries = [[seconds(action) for action in actions] for _ in range(TRIES)]
    return [min(times) for times in zip(*tries, strict=True)]


def races():
    """Each piece of work, with the ratio to reach and how each engine does it."""
    for title, target, work, size in [
        ("A 2,000-step counting loop", 18, counting, 2000),
        ("A 3,000-step loop that appends to a list", 10, appending, 3000),
        ("A 1,000-step agent loop", 10, chatting, 1000),
        ("A fan-out of 1,000 Sends", 10, fanning_out, 1000),
    ]:
        yield title, target, on_kit(work, size), on_langgraph(work, size)
    compileall.compile_dir(kit.__path__[0], quiet=1)  # An installed package has its bytecode.
    yield "A new process that imports StateGraph", 8, importing("kit"), importing("langgraph.graph")


def peak_megabytes(action):
    tracemalloc.start()
    action()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def checks():
    """Each line of the report, and whether it meets its target."""
    for title, target, ours, theirs in races():
        kit_time, their_time = best_of_each(ours, theirs)
        ratio = their_time / kit_time
        times = f"{kit_time * 1000:.1f} ms against {their_time * 1000:.0f} ms"
        yield f"{title}: {times}, {ratio:.1f} times faster (at least {target})", ratio >= target

    short, long = best_of_each(on_kit(counting, 2000), on_kit(counting, 20_000))
    growth = long / short
    yield f"Ten times the counting steps: {growth:.1f} times the time (at most 12)", growth <= 12

    peak = peak_megabytes(on_kit(appending, 10_000))
    yield f"A 10,000-step appending loop: {peak:.1f} MB allocated at most (under 12)", peak < 12

    short, long = (peak_megabytes(on_kit(rewriting, steps)) for steps in (1000, 3000))
    title = "A node that returns its whole list, with one more dict, for 1,000 and 3,000 steps"
    sizes = f"{short:.1f} and {long:.1f} MB, {long / short:.1f} times as much"
    yield f"{title}: {sizes} (at most 3.5)", long / short <= 3.5


def main():
    gc.freeze()  # Or a long run pays for the collector to scan all of LangGraph's modules.
    missed = False
    for line, is_met in checks():
        print("ok    " if is_met else "MISSED", line, flush=True)
        missed |= not is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
