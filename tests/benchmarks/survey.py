"""The cost of a survey of many threads: `python -m tests.benchmarks.survey [THREADS] [PYTHON]`.

It writes a temporary SQLite file with the threads of a support agent, 10,000 by default. `PYTHON`
is an interpreter that has agent-tracegraph, to time that on the same file. Exits 1 if a target is
missed.
"""

import gc
import subprocess
import sys
import time
import tracemalloc
from collections import deque
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from langgraph.checkpoint.sqlite import SqliteSaver

from kit import survey
from tests.runners.support_desk import help_desk, talk

WRITTEN = 250  # The other threads are copies of these, since the app is far slower than a survey.

# It reads one thread at a time. Its command copies the whole file for each, and this does not.
PEER = """
import sqlite3, sys, time
from langgraph.checkpoint.sqlite import SqliteSaver
from tracegraph.adapters import LangGraphCheckpointAdapter
from tracegraph.normalize import normalize

connection = sqlite3.connect(sys.argv[1], check_same_thread=False)
adapter, began = LangGraphCheckpointAdapter(SqliteSaver(connection)), time.process_time()
for (thread,) in connection.execute("SELECT DISTINCT thread_id FROM checkpoints").fetchall():
    normalize(adapter.ingest(thread))
print(time.process_time() - began)
"""


def write(saver, threads):
    talk(help_desk(saver), min(threads, WRITTEN), Random(1))
    with saver.cursor() as cursor:
        for table in ("checkpoints", "writes"):
            names = [row[1] for row in cursor.execute(f"PRAGMA table_info({table})")]
            for copy in range(1, threads // WRITTEN):
                cursor.execute(
                    f"INSERT INTO {table} SELECT thread_id || '.{copy}', {', '.join(names[1:])} "
                    f"FROM {table} WHERE thread_id NOT LIKE '%.%'"
                )


def cpu_seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 10**6


def checks(app, path, threads, python):
    survey(app, newest=5)  # This imports what it needs.
    gc.freeze()
    results = []
    listing = cpu_seconds(lambda: deque(app.checkpointer.list(None), maxlen=0))
    own = cpu_seconds(lambda: results.append(survey(app)))
    assert len(results[0].threads) == threads
    ratio = own / listing
    yield f"{own:.1f} s, {ratio:.2f} times listing the checkpoints (at most 1.5)", ratio <= 1.5

    few, many = (peak_megabytes(lambda n=n: survey(app, newest=n)) for n in (100, 1000))
    yield f"Memory: {few:.1f} MB for 100 threads, {many:.1f} MB for 1,000", many < few + 2

    results[0].save(page := path.with_name("survey.html"))
    megabytes = page.stat().st_size / 10**6
    yield f"The page has {megabytes:.1f} MB (under 10)", megabytes < 10
    if python:
        peer = float(subprocess.check_output([python, "-c", PEER, path]))
        yield f"agent-tracegraph: {peer:.1f} s, {peer / own:.1f} times the survey", True


def main(threads="10000", python=None):
    is_met = []
    with TemporaryDirectory() as folder:
        path = Path(folder, "threads.sqlite")
        with SqliteSaver.from_conn_string(str(path)) as saver:
            write(saver, int(threads))
            for line, is_ok in checks(help_desk(saver), path, int(threads), python):
                print("ok    " if is_ok else "MISSED", line, flush=True)
                is_met.append(is_ok)
    return int(not all(is_met))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
