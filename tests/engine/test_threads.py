"""Nodes that run at once, `async def`, and stopping a run from outside."""

import asyncio
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar

import pytest

from kit import END, Send, interrupt
from tests.engine.graphs import compiled, routed, wired

PATIENCE = 10  # Seconds. Only a failing test waits this long.


def test_ten_sleeping_nodes_overlap():
    everyone = threading.Barrier(10, timeout=PATIENCE)
    nodes = {f"n{number}": lambda state: {"log": [everyone.wait()]} for number in range(10)}
    [step] = compiled(*[f"START {name}" for name in nodes], **nodes).run({}).steps
    assert step.applied
    assert max(task.began for task in step.tasks) <= min(task.ended for task in step.tasks)


def test_a_plain_node_and_an_async_one_overlap():
    both = threading.Barrier(2, timeout=PATIENCE)

    async def awaits(state):
        await asyncio.to_thread(both.wait)

    graph = compiled("START a", "START b", a=awaits, b=lambda state: {"x": both.wait()})
    assert graph.run({}).outcome == "finished"


def test_more_workers_than_threads_all_run(monkeypatch):
    monkeypatch.setattr("kit.concurrency.threads.MOST_THREADS", 2)
    used = set()

    def worker(number):
        used.add(threading.current_thread())
        time.sleep(0.001)
        return {"log": [number]}

    graph = routed(lambda state: [Send("b", number) for number in range(20)], b=worker)
    assert graph.invoke({})["log"] == ["a", *range(20)]
    assert len(used) <= 2


def test_one_graph_runs_from_several_threads():
    everyone = threading.Barrier(8, timeout=PATIENCE)

    def echo(state):
        everyone.wait()
        return {"log": [state["x"]]}

    graph = wired("START a b", "START c", "d", b=echo).add_edge(["b", "c"], "d").compile()
    with ThreadPoolExecutor(8) as pool:
        logs = list(pool.map(lambda x: graph.run({"x": x}).state["log"], range(8)))
    assert logs == [["a", "c", x, "d"] for x in range(8)]


@pytest.mark.parametrize("chains", [["START a"], ["START a", "START b"]])
def test_a_node_gets_a_copy_of_the_callers_context(chains):
    user = ContextVar("user")
    user.set("caller")

    def node(state):
        seen = user.get()
        user.set("node")
        return {"x": seen}

    assert compiled(*chains, a=node).invoke({})["x"] == user.get() == "caller"


def loop_noting_graph(loops):
    async def node(state):
        loops.append(asyncio.get_running_loop())

    async def router(state):
        await node(state)
        return END

    builder = wired("START a b", "a sub", a=node, b=node, sub=compiled("START i", i=node))
    return builder.add_conditional_edges("b", router).compile()


def test_async_nodes_routers_and_subgraphs_share_one_loop_inside_a_running_one():
    loops = []

    async def like_a_notebook_cell():
        return loop_noting_graph(loops).run({})

    assert asyncio.run(like_a_notebook_cell()).outcome == "finished"
    assert loops == [loops[0]] * 4


def test_ainvoke_uses_the_callers_loop():
    loops = []

    async def main():
        await loop_noting_graph(loops).ainvoke({})
        return asyncio.get_running_loop()

    assert [asyncio.run(main())] * 4 == loops


@pytest.mark.parametrize("use", [lambda graph: graph.run({}), lambda graph: next(graph.stream({}))])
def test_the_loop_is_closed_after_a_run_or_an_abandoned_stream(use):
    threads = []

    async def node(state):
        threads.append((threading.current_thread(), asyncio.get_running_loop()))

    use(compiled("START a b", a=node))
    [(thread, loop)] = threads
    thread.join(PATIENCE)
    assert loop.is_closed()


def test_ainvoke_leaves_the_loop_free_and_many_overlap():
    everyone = threading.Barrier(40, timeout=PATIENCE)
    graph = compiled("START a", a=lambda state: {"x": everyone.wait()})

    async def main():
        return await asyncio.gather(*[graph.ainvoke({}) for _ in range(40)])

    assert sorted(result["x"] for result in asyncio.run(main())) == list(range(40))


@pytest.mark.parametrize("error", [ZeroDivisionError, TimeoutError])
def test_an_async_nodes_error_is_recorded_and_raised(error):
    async def node(state):
        raise error

    graph = compiled("START a", a=node)
    assert type(graph.run({}).error) is error
    with pytest.raises(error):
        asyncio.run(graph.ainvoke({}))


def test_ainvoke_reports_a_node_that_raises_stop_iteration():
    graph = compiled("START a", a=lambda state: next(iter([])))
    with pytest.raises(RuntimeError, match="StopIteration"):
        asyncio.run(asyncio.wait_for(graph.ainvoke({}), PATIENCE))


def test_an_async_node_can_pause():
    async def node(state):
        await asyncio.sleep(0)
        return {"x": interrupt("Go on?")}

    assert compiled("START a", a=node).run({}).resume("yes").state["x"] == "yes"


def test_cancelling_ainvoke_cancels_the_node():
    async def main():
        started, cancelled = asyncio.Event(), asyncio.Event()

        async def hangs(state):
            started.set()
            try:
                await asyncio.Event().wait()
            finally:
                cancelled.set()

        task = asyncio.create_task(compiled("START a", "START b", a=hangs).ainvoke({}))
        await started.wait()
        task.cancel()
        await asyncio.wait_for(cancelled.wait(), PATIENCE)
        return await asyncio.gather(task, return_exceptions=True)

    [result] = asyncio.run(main())
    assert isinstance(result, asyncio.CancelledError)


def test_after_a_cancel_no_other_node_starts():
    started, released, workers, later = threading.Event(), threading.Event(), [], []

    def slow(state):
        workers.append(threading.current_thread())
        started.set()
        released.wait(PATIENCE)

    async def main():
        task = asyncio.create_task(compiled("START a b", a=slow, b=later.append).ainvoke({}))
        await asyncio.to_thread(started.wait)
        task.cancel()

    asyncio.run(main())
    released.set()
    workers[0].join(PATIENCE)
    assert not workers[0].is_alive()
    assert later == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize("chains", [["START a z"], ["START a z", "START b"]])
def test_the_keyboard_stops_a_run_while_a_node_hangs(is_async, chains):
    released, ended = threading.Event(), []

    def press_the_keys():
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    def hangs(state):
        press_the_keys()
        ended.append(released.wait(PATIENCE))

    async def hangs_politely(state):
        press_the_keys()
        ended.append(await asyncio.sleep(PATIENCE))

    graph = compiled(*chains, a=hangs_politely if is_async else hangs, z=ended.append)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's & turns it off.
    try:
        with pytest.raises(KeyboardInterrupt):
            graph.run({})
        assert ended == []
    finally:
        signal.signal(signal.SIGINT, before)
        released.set()


@pytest.mark.parametrize("chains", [["START a"], ["START a", "START b"]])
def test_sys_exit_in_a_node_reaches_the_caller(chains):
    async def exits(state):
        sys.exit(3)

    for node in [exits, lambda state: sys.exit(3)]:
        with pytest.raises(SystemExit, match="3"):
            compiled(*chains, a=node).run({})


@pytest.mark.parametrize("allowed", [0, 2])
def test_workers_queue_when_the_system_refuses_a_thread(monkeypatch, allowed):
    start, started = threading.Thread.start, []

    def refusing(thread):
        if len(started) == allowed:
            raise RuntimeError("can't start new thread")
        started.append(start(thread))

    def worker(number):
        time.sleep(0.002)
        return {"log": [number]}

    monkeypatch.setattr(threading.Thread, "start", refusing)
    graph = routed(lambda state: [Send("b", number) for number in range(20)], b=worker)
    assert graph.invoke({})["log"] == ["a", *range(20)]


def fan_out_under_a_memory_cap():
    import resource

    def worker(number):
        time.sleep(0.05)
        return {"log": [len(bytes(200_000_000)) if number == 9000 else number]}

    resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9, 4 * 10**9))
    graph = routed(lambda state: [Send("b", number) for number in range(10_000)], b=worker)
    print(len(graph.invoke({})["log"]))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_ten_thousand_sleeping_workers_queue_under_a_memory_cap_and_leave_memory_free():
    code = "from tests.engine.test_threads import *; fan_out_under_a_memory_cap()"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8") == "10001\n"
