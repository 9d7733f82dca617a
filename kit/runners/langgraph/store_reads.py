"""Record what a node read from a store, so that a rerun can read the same after the store changed.

A node may hold its store itself, so this module replaces the methods of LangGraph's base classes.
Outside an observed task, the replacements only call LangGraph's own.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import replace
from functools import cache, wraps
from inspect import signature
from typing import Any

from langgraph.store.base import BaseStore, Item, SearchItem
from langgraph.store.base.batch import AsyncBatchedBaseStore

from kit.record.notes import StoreRead
from kit.record.snapshot import snapshot
from kit.rules.running import add_note, task_of_another_engine

_READS = {
    name: signature(getattr(BaseStore, name)) for name in ["get", "search", "list_namespaces"]
}
_NOT_IN_REQUEST = ("self", "query", "refresh_ttl")

# In a rerun, this gives the recorded read for a request, if there is one.
recorded_read: ContextVar[Callable[[StoreRead], StoreRead | None] | None] = ContextVar(
    "recorded_read", default=None
)


@cache
def watch_store_reads() -> None:
    """Replace the methods, once."""
    for name in _READS:
        setattr(BaseStore, name, _noting(name, getattr(BaseStore, name)))
        for cls in (BaseStore, AsyncBatchedBaseStore):
            setattr(cls, f"a{name}", _noting_later(name, getattr(cls, f"a{name}")))


def _noting(name: str, read: Any) -> Any:
    @wraps(read)
    def method(store: Any, *arguments: Any, **options: Any) -> Any:
        if task_of_another_engine.get() is None:
            return read(store, *arguments, **options)
        asked, known = _look_up(name, store, *arguments, **options)
        result = _as_items(known.result) if known else read(store, *arguments, **options)
        add_note(replace(asked, result=_as_data(result)))
        return result

    return method


def _noting_later(name: str, read: Any) -> Any:
    @wraps(read)
    async def method(store: Any, *arguments: Any, **options: Any) -> Any:
        if task_of_another_engine.get() is None:
            return await read(store, *arguments, **options)
        asked, known = _look_up(name, store, *arguments, **options)
        result = _as_items(known.result) if known else await read(store, *arguments, **options)
        add_note(replace(asked, result=_as_data(result)))
        return result

    return method


def _look_up(name: str, /, *arguments: Any, **options: Any) -> tuple[StoreRead, StoreRead | None]:
    """The read that is asked for, and in a rerun the recorded one that answers it."""
    given = _READS[name].bind(*arguments, **options)
    given.apply_defaults()  # One kind of store passes them all on, and another does not.
    details = {key: value for key, value in given.arguments.items() if key not in _NOT_IN_REQUEST}
    request = f"{name}({', '.join(f'{key}={value!r}' for key, value in details.items())})"
    asked, find = StoreRead(request, None, given.arguments.get("query")), recorded_read.get()
    return asked, find(asked) if find else None


def _as_data(result: Any) -> Any:
    if isinstance(result, list):
        return [*map(_as_data, result)]
    return snapshot(result.dict()) if isinstance(result, Item) else result


def _as_items(data: Any) -> Any:
    if isinstance(data, list):
        return [*map(_as_items, data)]
    if isinstance(data, dict):
        return (SearchItem if "score" in data else Item)(**data)
    return data
