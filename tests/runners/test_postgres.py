"""LangGraph's checkpointers and stores on a real PostgreSQL."""

from contextlib import nullcontext

import psycopg
import pytest
from jupyter_client.manager import start_new_kernel
from langgraph.checkpoint.postgres import PostgresSaver

from kit import observe, read_thread, rerun
from tests.runners.apps import THREAD, approval
from tests.runners.reruns import graphs

pytestmark = pytest.mark.slow


def test_a_plain_checkpointer(postgres):
    with PostgresSaver.from_conn_string(postgres) as saver:
        saver.setup()
        app = approval().compile(checkpointer=saver)
        run = observe(app, {"n": 5}, THREAD).resume("yes")
        assert [each.state for each in read_thread(app, THREAD)] == [run.state]


@pytest.mark.parametrize("way", ["open", "new", "async"])
def test_a_rerun_stops_a_node_that_uses_psycopg(way, postgres):
    insert = "INSERT INTO payments VALUES (1)"

    def pay(state):
        with psycopg.connect(postgres) if way == "new" else nullcontext(connection) as used:
            used.execute(insert)

    async def pay_later(state):
        async with await psycopg.AsyncConnection.connect(postgres) as used:
            await used.execute(insert)

    with psycopg.connect(postgres, autocommit=True) as connection:
        connection.execute("CREATE TABLE payments (amount int)")
        app = graphs.chain(pay=pay_later if way == "async" else pay).compile()
        again = rerun(app, observe(app, {}))
        assert str(again.error).startswith("The node 'pay' tried to reach PostgreSQL")
        assert connection.execute("SELECT count(*) FROM payments").fetchone() == (1,)


CELLS = [
    """
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.store.postgres.aio import AsyncPostgresStore
from langgraph.types import interrupt
from psycopg.rows import dict_row
from psycopg_pool import AsyncConnectionPool

from kit import explore, observe, read_thread, rerun
from tests.runners.apps import THREAD, chain

async def new_pool():
    options = {"autocommit": True, "row_factory": dict_row}
    pool = AsyncConnectionPool(URL, kwargs=options, open=False, timeout=20)
    await pool.open()  # It does not wait for a connection.
    return pool

async def remember(state, store):
    await store.aput(("user",), "n", {"n": state["n"]})

def recall(state, store):
    return {"log": [store.get(("user",), "n").value["n"], interrupt("More?")]}

builder = chain(remember=remember, recall=recall)
store, saver = AsyncPostgresStore(await new_pool()), AsyncPostgresSaver(await new_pool())
await store.setup(), await saver.setup()
app = builder.compile(checkpointer=saver, store=store)
""",
    "done = observe(app, {'n': 1}, THREAD).resume('yes'); print(done.state['log'])",
    """
fresh = builder.compile(checkpointer=AsyncPostgresSaver(await new_pool()), store=store)
(turn,) = read_thread(fresh, THREAD)
print(turn.fork(0, {'n': 2}).resume('no').state['log'])
""",
    """
async with AsyncPostgresSaver.from_conn_string(URL) as single:
    only_plain = chain(recall=recall).compile(checkpointer=single, store=store)
    print(observe(only_plain, {}, {'configurable': {'thread_id': '2'}}).resume('ok').state['log'])
""",
    """
changed = chain(remember=lambda state, store: store.put(("user",), "n", {"n": 0}), recall=recall)
print(rerun(changed.compile(checkpointer=saver, store=store), done).state["log"])
""",
    "print((await store.aget(('user',), 'n')).value, (await app.aget_state(THREAD)).values['log'])",
]


def test_async_services_in_a_kernel_whose_next_cells_are_waiting(postgres, pytestconfig):
    manager, kernel = start_new_kernel(cwd=pytestconfig.rootpath)
    try:
        *_, last = [kernel.execute(cell) for cell in [f"URL = {postgres!r}", *CELLS]]  # Run All.
        printed = ""
        while True:
            message = kernel.get_iopub_msg(timeout=60)
            content = message["content"]
            printed += content.get("text", "") + content.get("evalue", "")
            is_last = message["parent_header"].get("msg_id") == last
            if is_last and content.get("execution_state") == "idle":
                break
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)
    assert printed.splitlines() == [
        "[1, 'yes']",
        "[2, 'no']",
        "[1, 'ok']",
        "[1, 'yes']",
        "{'n': 1} [1, 'yes']",
    ]
