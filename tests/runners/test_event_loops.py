"""An async app runs on the event loop that its connections belong to."""

import asyncio
import signal
import threading

import pytest
from langgraph.store.sqlite.aio import AsyncSqliteStore

from kit import observe
from tests.runners.apps import chain


def app_that_notes(loops):
    async def note(state):
        await asyncio.sleep(0)
        loops.append(asyncio.get_running_loop())

    return chain(note=note).compile()


def test_without_a_loop_every_call_gets_the_same_one():
    app = app_that_notes(loops := [])
    observe(app, {}), observe(app, {})
    assert loops[0] is loops[1]
    assert not loops[0].is_closed()


def test_a_node_can_wait_for_another_task_of_the_callers_loop():
    async def main():
        queue = asyncio.Queue()
        others = [asyncio.create_task(queue.put(number)) for number in range(3)]

        async def take(state):
            return {"log": [await queue.get() for _ in others]}

        async def call():
            return observe(chain(take=take).compile(), {}).state

        return await asyncio.gather(call(), asyncio.sleep(0), asyncio.sleep(0))

    assert asyncio.run(main())[0] == {"log": [0, 1, 2]}


def keeps(state, store):
    store.put(("user",), "n", {"n": 1})
    return store.get(("user",), "n").value


def test_a_store_is_used_on_its_own_loop_from_any_thread():
    async def main():
        async with AsyncSqliteStore.from_conn_string(":memory:") as store:
            app = chain(keeps=keeps).compile(store=store)
            return app, [observe(app, {}), await asyncio.to_thread(observe, app, {})]

    app, runs = asyncio.run(main())
    assert [run.state["n"] for run in runs] == [1, 1]
    with pytest.raises(
        ValueError, match="The app's store belongs to an event loop that has closed"
    ):
        observe(app, {})


@pytest.mark.parametrize("in_a_loop", [False, True])
def test_an_interrupted_call_cancels_its_nodes(in_a_loop):
    cancelled = []

    async def hang(state):
        try:
            await asyncio.sleep(0.05)
            threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
            for _ in range(100):
                await asyncio.sleep(0.2)
        finally:
            cancelled.append(True)

    async def in_a_cell():
        call()

    def call():
        with pytest.raises(KeyboardInterrupt):
            observe(chain(hang=hang).compile(), {})

    if in_a_loop:
        loop = asyncio.new_event_loop()
        loop.run_until_complete(in_a_cell())
        loop.close()
    else:
        call()
    assert cancelled == [True]
