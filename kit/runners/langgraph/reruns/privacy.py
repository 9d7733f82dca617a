"""Keep a rerun out of the user's checkpointers, stores, caches and tracers.

A node may hold one of these itself, or call a graph that does. So their classes are diverted.
"""

import threading
from collections.abc import Callable
from functools import cache
from inspect import iscoroutinefunction
from typing import Any

from langchain_core.callbacks import manager
from langgraph import callbacks
from langgraph.cache.base import BaseCache
from langgraph.cache.memory import InMemoryCache
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore

from kit.reruns.active import ActiveRerun, in_private_copy
from kit.reruns.diverting import divert, with_subclasses
from kit.runners.langgraph.store_copy import StoreCopy
from kit.runners.langgraph.thread_copy import ThreadCopy

_PRIVATE: dict[type, Callable[[Any], Any]] = {
    BaseCheckpointSaver: lambda saver: ThreadCopy(saver.serde),
    BaseStore: lambda store: StoreCopy(store, is_indexed=False),  # An index would call a model.
    BaseCache: lambda users: InMemoryCache(serde=users.serde),
}
# The handlers that a running app needs, by their modules. They send nothing anywhere.
_LOCAL_HANDLERS = (
    "kit.",
    "langgraph.",
    "langchain_core.callbacks.usage",
    "langchain_core.tracers.event_stream",
    "langchain_core.tracers.log_stream",
)

_copying = threading.Lock()


def keep_private() -> None:
    for base in _PRIVATE:
        for cls in with_subclasses(base)[1:]:
            _divert_storage(cls, base)
    for module in (manager, callbacks):
        divert(module, "handle_event", _tell_local_handlers)
        divert(module, "ahandle_event", _tell_local_handlers)


@cache
def _divert_storage(cls: type, base: type) -> None:
    if issubclass(cls, ThreadCopy | StoreCopy):
        return
    for name, method in list(vars(cls).items()):
        if callable(getattr(base, name, None)) and name[0] != "_" and name != "with_allowlist":
            divert(cls, name, _on_copy_later if iscoroutinefunction(method) else _on_copy)


def _on_copy(rerun: ActiveRerun, method: Any, owner: Any, *given: Any, **options: Any) -> Any:
    if _is_private(owner):
        return method(owner, *given, **options)
    token = in_private_copy.set(True)
    try:
        return getattr(_copy_of(owner, rerun), method.__name__)(*given, **options)
    finally:
        in_private_copy.reset(token)


async def _on_copy_later(
    rerun: ActiveRerun, method: Any, owner: Any, *given: Any, **options: Any
) -> Any:
    if _is_private(owner):
        return await method(owner, *given, **options)
    token = in_private_copy.set(True)
    try:
        return await getattr(_copy_of(owner, rerun), method.__name__)(*given, **options)
    finally:
        in_private_copy.reset(token)


def _is_private(owner: Any) -> bool:
    """A copy of a store reads the user's own, and keeps its writes in another store."""
    return isinstance(owner, ThreadCopy) or in_private_copy.get()


def _copy_of(users: Any, rerun: ActiveRerun) -> Any:
    with _copying:
        if id(users) not in rerun.private:
            make = next(make for base, make in _PRIVATE.items() if isinstance(users, base))
            rerun.private[id(users)] = users, make(users)
        return rerun.private[id(users)][1]


def _tell_local_handlers(
    rerun: ActiveRerun, tell: Any, handlers: list[Any], *event: Any, **details: Any
) -> Any:
    local = [each for each in handlers if type(each).__module__.startswith(_LOCAL_HANDLERS)]
    return tell(local, *event, **details)
