"""List threads and checkpoints, each in the way that is quick for that kind of checkpointer."""

from collections.abc import Iterator
from typing import Any

from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.memory import InMemorySaver

from kit.concurrency.callers_loop import wait_for
from kit.runners.langgraph import savers

_THREADS = """SELECT thread_id, MIN(checkpoint_id) AS oldest, MAX(checkpoint_id) AS newest
FROM checkpoints WHERE checkpoint_ns = '' GROUP BY thread_id"""
_NAMESPACES = "SELECT DISTINCT checkpoint_ns FROM checkpoints WHERE thread_id = ?"
_PAGE = 64  # Checkpoints.


def checkpoints_of(saver: Any, thread: str) -> Iterator[CheckpointTuple]:
    """Those of one namespace come newest first. Few are in memory at one time."""
    config = {"configurable": {"thread_id": thread}}
    if savers.is_sqlite(saver):  # Over several namespaces, it would first sort all their bytes.
        for (namespace,) in _rows(saver, _NAMESPACES, thread):
            yield from saver.list(
                {"configurable": {"thread_id": thread, "checkpoint_ns": namespace}}
            )
    elif savers.is_postgres(saver):  # Without a limit, it would fetch all at once.
        yield from (page := list(saver.list(config, limit=_PAGE)))
        while len(page) == _PAGE:
            yield from (page := list(saver.list(config, before=page[-1].config, limit=_PAGE)))
    else:
        yield from saver.list(config)


def threads_of(saver: Any) -> list[tuple[str, ...]]:
    """Each thread's id, with the ids of its oldest and its newest checkpoint.

    No checkpointer has a method for this. One of an unknown kind has to list all that it holds.
    """
    if isinstance(saver, InMemorySaver):
        stored = ((id, namespaces.get("")) for id, namespaces in list(saver.storage.items()))
        return [(id, min(ids), max(ids)) for id, ids in stored if ids]
    if savers.is_sqlite(saver) or savers.is_postgres(saver):
        return _rows(saver, _THREADS)
    ends: dict[str, tuple[str, str]] = {}
    for saved in saver.list(None):
        thread, id = saved.config["configurable"]["thread_id"], saved.checkpoint["id"]
        oldest, newest = ends.get(thread, (id, id))
        ends[thread] = min(oldest, id), max(newest, id)
    return [(thread, *ids) for thread, ids in ends.items()]


def _rows(saver: Any, query: str, *values: str) -> list[tuple[str, ...]]:
    async def ask_later() -> Any:
        if savers.is_sqlite(saver):
            return await saver.conn.execute_fetchall(query, values)
        async with saver._cursor() as cursor:
            return await (await cursor.execute(query, values)).fetchall()

    if savers.is_async_only(saver):
        rows = wait_for(ask_later(), savers.loop_of(saver))
    else:
        is_sqlite = savers.is_sqlite(saver)
        with saver.cursor(transaction=False) if is_sqlite else saver._cursor() as cursor:
            rows = cursor.execute(query, values).fetchall()
    return [tuple(row.values() if isinstance(row, dict) else row) for row in rows]
