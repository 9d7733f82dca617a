"""The engine as it runs in a browser, where there is only one thread."""

import asyncio
import threading

import pytest

from kit import Send
from kit.concurrency import threads
from tests.engine.graphs import routed


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    monkeypatch.setattr(threads, "HAS_THREADS", False)
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("A thread was started"))


def workers(node):
    return routed(lambda state: [Send("b", number) for number in range(3)], b=node)


async def doubling(number):
    halves = asyncio.sleep(0.001, number), asyncio.to_thread(lambda: number)
    return {"log": [sum(await asyncio.gather(*halves))]}


def test_async_workers_run_from_plain_code_and_from_a_running_loop():
    graph = workers(doubling)

    async def in_a_notebook():
        return graph.invoke({})["log"], (await graph.ainvoke({}))["log"], await asyncio.sleep(0, 1)

    assert graph.invoke({})["log"] == ["a", 0, 2, 4]
    assert asyncio.run(in_a_notebook()) == (["a", 0, 2, 4], ["a", 0, 2, 4], 1)


def test_an_async_node_can_run_another_graph():
    async def outer(number):
        return {"log": [(await workers(doubling).ainvoke({}))["log"][-1]]}

    assert workers(outer).invoke({})["log"] == ["a", 4, 4, 4]


def test_a_time_out_fails_the_run_and_tasks_that_are_left_are_cancelled():
    left = []

    async def slow(number):
        left.append(asyncio.create_task(asyncio.sleep(100)))
        await asyncio.wait_for(asyncio.sleep(100), 0.001)

    assert isinstance(workers(slow).run({}).error, TimeoutError)
    assert [task.cancelled() for task in left] == [True] * 3
