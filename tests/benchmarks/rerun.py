"""The cost of `rerun`: `python -m tests.benchmarks.rerun`. Exits 1 if a target is missed.

A rerun and a bare run with instant models take turns, and each figure is the median ratio of the
pairs. The rerun is of a run that was saved and loaded.
"""

import gc
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from kit import load_run, observe, rerun
from kit.examples import agent as kit_agent
from kit.models import Scripted
from tests.benchmarks.engine import counting, seconds
from tests.benchmarks.your_app import CONFIG, PAIRS, agent
from tests.conformance.engines import ENGINES

TARGET = 1.5


def on_langgraph(app, start):
    return app, observe(app, start, CONFIG), partial(app.invoke, start, CONFIG)


def on_the_kit(rounds):
    find = {"tool_calls": [{"name": "find_order", "args": {"order_id": "A17"}}]}
    app = kit_agent.build(Scripted([find] * rounds + ["Done."]))
    bare = partial(app.run, {"messages": ["Hi"]}, max_steps=1000)
    return app, bare(), bare


def checks(file):
    for title, (app, run, bare) in [
        ("A 500-step counting loop", on_langgraph(*counting(ENGINES["langgraph"], 500))),
        ("An agent that talks until it has 200 messages", on_langgraph(*agent(200, 1))),
        ("An agent that adds 10 messages to 200", on_langgraph(*agent(210, 200))),
        ("An agent on the kit's engine, with 50 tool calls", on_the_kit(50)),
    ]:
        run.save(file)
        again = partial(rerun, app, load_run(file))
        assert (again().outcome, again().trace) == ("finished", run.trace)
        ratio = median(seconds(again) / seconds(bare) for _ in range(PAIRS))
        yield f"{title}: {ratio:.2f} times a bare run (at most {TARGET})", ratio <= TARGET


def main():
    gc.freeze()  # Or a long run pays for the collector to scan all of LangGraph's modules.
    with TemporaryDirectory() as folder:
        results = list(checks(Path(folder) / "run.json"))
    for line, is_met in results:
        print("ok    " if is_met else "MISSED", line)
    return int(not all(is_met for _, is_met in results))


if __name__ == "__main__":
    sys.exit(main())
