"""Use a checkpointer of the user's: read it with no change, and note what a run stores in it."""

import asyncio
import sqlite3
from collections.abc import Iterator
from copy import copy
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.checkpoint.memory import InMemorySaver

from kit.concurrency.callers_loop import can_wait_on, wait_for
from kit.text.translation import tr

_READS = ["get_tuple", "get_transcript", "get_delta_channel_history"]
_COLUMNS_OF_WRITES = "SELECT name FROM pragma_table_info('writes')"


def for_reading(saver: Any) -> Any:
    """The same checkpointer, with plain methods to read it that work anywhere and write nothing."""
    saver = for_any_loop(saver)
    if is_sqlite(saver):
        saver = _without_setup(saver)
    if not is_async_only(saver):
        return saver
    twin, loop = copy(saver), loop_of(saver)

    def blocking(name: str) -> Any:
        return lambda *given, **named: wait_for(getattr(saver, f"a{name}")(*given, **named), loop)

    def listed(*given: Any, **named: Any) -> Iterator[CheckpointTuple]:
        checkpoints = saver.alist(*given, **named)
        try:
            while checkpoint := wait_for(anext(checkpoints, None), loop):
                yield checkpoint
        finally:
            wait_for(checkpoints.aclose(), loop)

    vars(twin).update({name: blocking(name) for name in _READS}, list=listed)
    return twin


def noting_checkpoints(saver: Any, noted: list[dict[str, Any]]) -> Any:
    """The same checkpointer, but it keeps the config of each step's checkpoint in `noted`."""

    def note(config: dict[str, Any], metadata: dict[str, Any]) -> dict[str, Any]:
        if not config["configurable"].get("checkpoint_ns"):
            if metadata.get("source") == "loop":
                noted.append(config)
            elif metadata.get("source") == "fork" and noted:  # Time travel starts with a copy.
                noted[-1] = config
        return config

    async def aput(config: Any, checkpoint: Any, metadata: Any, versions: Any) -> Any:
        return note(await saver.aput(config, checkpoint, metadata, versions), metadata)

    def put(config: Any, checkpoint: Any, metadata: Any, versions: Any) -> Any:
        return note(saver.put(config, checkpoint, metadata, versions), metadata)

    twin = copy(saver)
    twin.put, twin.aput = put, aput
    return twin


def loop_of(service: Any) -> asyncio.AbstractEventLoop | None:
    """The event loop that an async checkpointer or store belongs to."""
    loop = getattr(service, "loop", None) or getattr(service, "_loop", None)
    return loop if isinstance(loop, asyncio.AbstractEventLoop) else None


def is_sqlite(saver: Any) -> bool:
    return type(getattr(saver, "conn", None)).__module__.startswith(("sqlite3", "aiosqlite"))


def is_postgres(saver: Any) -> bool:
    return "BasePostgresSaver" in [cls.__name__ for cls in type(saver).__mro__]


def is_async_only(saver: Any) -> bool:
    """Its plain methods would wait for its event loop, or it has none."""
    lacks_methods = getattr(type(saver), "get_tuple", None) is BaseCheckpointSaver.get_tuple
    return lacks_methods or loop_of(saver) is not None


def for_any_loop(saver: Any) -> Any:
    """The same checkpointer. If its own event loop cannot be used, it gets a lock for another."""
    loop = loop_of(saver)
    if loop and not can_wait_on(loop) and isinstance(getattr(saver, "lock", None), asyncio.Lock):
        saver = copy(saver)
        saver.lock = asyncio.Lock()
    return saver


def _without_setup(saver: Any) -> Any:
    """Before its first read, a SQLite checkpointer would add tables and switch the file to WAL."""
    if saver.is_setup:
        return saver

    async def ask_later() -> Any:
        if saver.conn._connection is None:  # It connects when it is first awaited.
            await saver.conn
        return await saver.conn.execute_fetchall(_COLUMNS_OF_WRITES)

    try:
        is_async = is_async_only(saver)
        rows = wait_for(ask_later()) if is_async else saver.conn.execute(_COLUMNS_OF_WRITES)
        columns = {row[0] for row in rows}
    except sqlite3.DatabaseError as error:
        raise ValueError(
            tr(
                "The checkpointer cannot read its SQLite file: {error}. Check that it opens the "
                "right file, and that its connection is still open.",
                error=error,
            )
        ) from error
    if not {"checkpoint_ns", "task_id"} <= columns:
        return InMemorySaver()  # LangGraph has saved no thread in this file.
    twin = copy(saver)
    twin.is_setup, twin._has_task_path = True, "task_path" in columns
    return twin
