"""A rerun reaches nothing outside itself, and leaves the rest of the process alone."""

import asyncio
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from ctypes.util import find_library
from uuid import uuid4

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langgraph.cache.memory import InMemoryCache
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.store.memory import InMemoryStore
from langgraph.types import CachePolicy
from langsmith.utils import get_env_var, tracing_is_enabled

import kit
from kit import observe, rerun
from tests.runners.reruns.graphs import Notes, chain, counting_model

THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture
def server():
    """It listens on the loopback address, and has one connection that is already open."""
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(listener.getsockname()) as client,
        listener.accept()[0] as end,
    ):
        yield listener, client
        for each in (listener, end):
            each.setblocking(False)
        with pytest.raises(BlockingIOError):  # No data arrived.
            end.recv(1)
        with pytest.raises(BlockingIOError):  # Nothing connected.
            listener.accept()


def in_a_thread(work):
    def hushed():
        with suppress(BaseException):
            work()

    thread = threading.Thread(target=hushed, daemon=True)
    thread.start()
    thread.join()


def in_a_pool(work):
    with ThreadPoolExecutor() as pool:
        pool.submit(work).result()


def caught(work):
    with suppress(BaseException):
        work()


@pytest.mark.parametrize("on", [kit.StateGraph, StateGraph])
@pytest.mark.parametrize("place", [lambda work: work(), in_a_thread, in_a_pool, caught])
@pytest.mark.parametrize("way", ["new", "open"])
def test_a_node_that_uses_the_network_is_stopped(on, place, way, server):
    listener, client = server

    def connect():
        with socket.socket() as fresh:
            fresh.connect(listener.getsockname())

    def app_for(node):
        return on(Notes).add_node("fetch", node).add_edge(START, "fetch").compile()

    work = connect if way == "new" else lambda: client.sendall(b"!")
    again = rerun(app_for(lambda state: place(work)), observe(app_for(lambda state: None), {}))
    assert again.outcome == "failed"
    assert "tried to reach 127.0.0.1 by itself" in str(again.error)


def test_an_async_client_is_stopped_and_the_node_is_named(server):
    async def fetch(state):
        async with asyncio.TaskGroup() as group:  # Clients connect in one, and it wraps the stop.
            group.create_task(asyncio.open_connection(*server[0].getsockname()))

    run = observe(chain(fetch=lambda state: None).compile(), {})
    again = rerun(chain(fetch=fetch, later=lambda state: None).compile(), run)
    assert again.trace == ["fetch"]
    assert str(again.error).startswith("The node 'fetch' tried to reach 127.0.0.1 by itself")


@pytest.mark.parametrize("way", ["run", "system", "async"])
def test_a_node_that_starts_a_program_is_stopped(way, tmp_path):
    command = f"mkdir {tmp_path / 'made'}"

    async def start_later(state):
        await (await asyncio.create_subprocess_shell(command)).wait()

    node = {
        "run": lambda state: {"topic": subprocess.run(command, shell=True, check=True).args},
        "system": lambda state: {"topic": os.system(command)},
        "async": start_later,
    }[way]
    app = chain(make=node).compile()
    again = rerun(app, observe(chain(make=lambda state: None).compile(), {}))
    assert str(again.error).startswith("The node 'make' tried to start a program")
    assert not (tmp_path / "made").exists()
    observe(app, {})
    assert (tmp_path / "made").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="Only there does it start a program.")
def test_python_may_still_look_for_a_library():
    app = chain(find=lambda state: {"topic": find_library("m")}).compile()
    run = observe(app, {})
    assert rerun(app, run).state == run.state


def test_a_model_in_a_thread_of_the_apps_own_is_not_called():
    asked = []
    model = counting_model(asked)
    app = chain(ask=lambda state: in_a_pool(lambda: model.invoke("Hi"))).compile()
    again = rerun(app, observe(app, {}))
    assert "in a thread of its own, where no call is recorded" in str(again.error)
    assert asked == ["Hi"]


def test_another_run_at_the_same_time_makes_real_calls():
    asked, entered, done = [], threading.Event(), threading.Event()
    model, store = counting_model(asked), InMemoryStore()

    def ask(state):
        return {"topic": model.invoke("Hi").text}

    def other():
        entered.wait(10)
        observe(chain(ask=ask).compile(), {})
        store.put(("other",), "key", {})
        with socket.create_server(("127.0.0.1", 0)) as listener:
            socket.create_connection(listener.getsockname()).close()
        done.set()

    def wait(state):
        pool.submit(entered.set).result()  # This starts the pool's thread inside the rerun.
        assert done.wait(10)

    run = observe(chain(ask=ask).compile(), {})
    with ThreadPoolExecutor(1) as pool:
        threading.Thread(target=other).start()
        assert rerun(chain(wait=wait, ask=ask).compile(), run).state == run.state
        assert pool.submit(model.invoke, "Later").result().text == "reply 3 to Later"
    assert store.get(("other",), "key")


@pytest.mark.parametrize("is_async", [False, True])
def test_a_store_is_read_as_it_was_and_is_not_written(is_async, kept):
    store = InMemoryStore()

    def visit(state, runtime):
        seen = [item.value for item in runtime.store.search(("visits",), query=str(uuid4()))]
        store.put(("visits",), str(len(seen)), {"number": len(seen)})
        return {"notes": [seen, runtime.store.get(("visits",), "0").value]}

    async def visit_later(state, runtime):
        seen = [item.value for item in await runtime.store.asearch(("visits",))]
        await store.aput(("visits",), str(len(seen)), {"number": len(seen)})
        return {"notes": [seen, (await runtime.store.aget(("visits",), "0")).value]}

    app = chain(visit=visit_later if is_async else visit).compile(store=store)
    runs = [observe(app, {}) for _ in range(2)]
    store.delete(("visits",), "0")
    assert [rerun(app, kept(run)).state for run in runs] == [run.state for run in runs]
    assert [item.key for item in store.search(("visits",))] == ["1"]


def test_no_thread_and_no_cache_is_written_also_by_a_graph_that_a_node_calls():
    saver, inner_saver, cache = InMemorySaver(), InMemorySaver(), InMemoryCache()
    inner = chain(a=lambda state: {"topic": "inner"}).compile(inner_saver)

    def call(state):
        in_a_pool(lambda: inner.invoke({}, {"configurable": {"thread_id": "own"}}))

    builder = StateGraph(Notes).add_node(call, cache_policy=CachePolicy()).add_edge(START, "call")
    app = builder.compile(saver, cache=cache)
    run = observe(app, {}, THREAD)
    cache.clear()
    counts = [len([*each.list(None)]) for each in (saver, inner_saver)]
    assert rerun(app, run, THREAD).outcome == "finished"
    assert [len([*each.list(None)]) for each in (saver, inner_saver)] == counts
    assert not any(cache._cache.values())


def test_nothing_is_traced(monkeypatch, server):
    events = []

    class Tracer(BaseCallbackHandler):
        def on_chain_start(self, *arguments, **details):
            events.append("chain")

        def on_llm_end(self, *arguments, **details):
            events.append("model")

    model = counting_model([])
    model.callbacks = [Tracer()]

    def ask(state):
        return {"notes": [model.invoke("Hi").text, bool(tracing_is_enabled())]}

    app = chain(ask=ask).compile().with_config(callbacks=[Tracer()])
    run = observe(app, {})
    assert {"chain", "model"} == set(events)
    events.clear()
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    monkeypatch.setenv("LANGSMITH_ENDPOINT", f"http://127.0.0.1:{server[0].getsockname()[1]}")
    get_env_var.cache_clear()
    try:
        assert (rerun(app, run).state, events) == (run.state, [])
    finally:
        get_env_var.cache_clear()
