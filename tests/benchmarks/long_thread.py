"""The memory that `read_thread` takes for a long chat: `python -m tests.benchmarks.long_thread`.

It writes a temporary SQLite file of about 3 GB, and reads it. Exits 1 if the target is missed.
"""

import operator
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, TypedDict

import ormsgpack
from langchain_core.messages import AIMessage, HumanMessage
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from kit import read_thread
from tests.runners.apps import THREAD, chain

TURNS = 2000
MOST_MEGABYTES = 500


class Chat(TypedDict):
    messages: Annotated[list, operator.add]


def encoded(message):
    """The bytes that are stored for a message. Writing them as they are saves many minutes."""
    return ormsgpack.unpackb(JsonPlusSerializer().dumps_typed(message)[1], ext_hook=ormsgpack.Ext)


def reply(state):
    number = len(state["messages"])
    return {"messages": [encoded(AIMessage(f"This is answer {number}.", id=f"lc_run-{number}"))]}


def write(path, turns):
    with SqliteSaver.from_conn_string(path) as saver:
        saver.serde = JsonPlusSerializer(__unpack_ext_hook__=ormsgpack.Ext)
        app = chain(Chat, bot=reply).compile(checkpointer=saver)
        for turn in range(turns):
            question = HumanMessage(f"This is question {turn}.", id=str(turn))
            app.invoke({"messages": [encoded(question)]}, THREAD)


def peak_megabytes():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 10**6


def read(path):
    with SqliteSaver.from_conn_string(path) as saver:
        app = chain(Chat, bot=reply).compile(checkpointer=saver)
        before, began = peak_megabytes(), time.process_time()
        runs = read_thread(app, THREAD)
    used, seconds = peak_megabytes() - before, time.process_time() - began
    assert len(runs[-1].state["messages"]) == 2 * len(runs)
    print(f"{len(runs)} turns: {used:.0f} MB (at most {MOST_MEGABYTES}), {seconds:.1f} s of CPU")
    return used <= MOST_MEGABYTES


def main():
    with TemporaryDirectory() as folder:
        path = str(Path(folder, "threads.sqlite"))
        # The writer has a process of its own, so that its peak does not hide the reader's.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write, path, TURNS).result()
        return int(not read(path))


if __name__ == "__main__":
    sys.exit(main())
