"""The cost of the kit's tools on a LangGraph app: `python -m tests.benchmarks.your_app`.

`observe` and `invoke` take turns, and each figure is the median ratio of the pairs. A shared
machine changes its speed often, but the two runs of a pair see nearly the same speed.
Exits 1 if a target is missed.
"""

import gc
import sys
from functools import partial
from statistics import median

from langchain.agents import create_agent
from langchain_core.messages import HumanMessage
from langgraph.checkpoint.memory import InMemorySaver

from kit import observe, read_thread
from kit.examples.chat_model import ScriptedChatModel, call_tool
from tests.benchmarks.engine import best_of_each, counting, seconds
from tests.conformance.engines import ENGINES
from tests.runners.apps import THREAD, weather

PAIRS = 21
CONFIG = {"recursion_limit": 10_000}


def agent(messages, at_the_start):
    """An agent that calls its tool until the conversation has this many messages."""

    def script(said):
        return "Done." if len(said) >= messages else call_tool("weather", city="Oslo")

    start = [HumanMessage(f"Question {n}", id=str(n)) for n in range(at_the_start)]
    return create_agent(ScriptedChatModel(script), [weather]), {"messages": start}


def reading(turns):
    """How to read a thread with the kit, and how to only list its checkpoints."""
    app, start = counting(ENGINES["langgraph"], 5)
    app.checkpointer = InMemorySaver()
    for _ in range(turns):
        app.invoke(start, THREAD)
    return partial(read_thread, app, THREAD), lambda: list(app.checkpointer.list(THREAD))


def checks():
    for title, (app, start) in [
        ("A 500-step counting loop", counting(ENGINES["langgraph"], 500)),
        ("An agent that talks until it has 200 messages", agent(200, 1)),
        ("An agent that adds 10 messages to 200", agent(210, 200)),
    ]:
        watched, bare = partial(observe, app, start, CONFIG), partial(app.invoke, start, CONFIG)
        ratio = median(seconds(watched) / seconds(bare) for _ in range(PAIRS))
        yield f"{title}: {ratio:.2f} times a bare invoke (at most 1.3)", ratio <= 1.3

    short, short_listing, long, long_listing = best_of_each(*reading(20), *reading(200))
    growth = (long - long_listing) / (short - short_listing)
    yield f"Reading ten times the turns: {growth:.1f} times the time (at most 11)", growth <= 11


def main():
    gc.freeze()  # Or a long run pays for the collector to scan all of LangGraph's modules.
    results = list(checks())
    for line, is_met in results:
        print("ok    " if is_met else "MISSED", line)
    return int(not all(is_met for _, is_met in results))


if __name__ == "__main__":
    sys.exit(main())
