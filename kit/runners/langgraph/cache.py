"""Notice LangGraph's cache hits. A node whose writes are in the cache is never called."""

from collections.abc import Callable
from typing import Any


class ReportingCache:
    """Passes every call on to a cache, and reports each node that it finds, with its writes."""

    def __init__(self, cache: Any, report: Callable[[list[tuple[str, Any]]], None]) -> None:
        self._cache = cache
        self._report = report

    def get(self, keys: Any) -> Any:
        return self._reported(self._cache.get(keys))

    async def aget(self, keys: Any) -> Any:
        return self._reported(await self._cache.aget(keys))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cache, name)

    def _reported(self, found: dict[Any, Any]) -> dict[Any, Any]:
        self._report([(namespace[-1], list(writes)) for (namespace, _), writes in found.items()])
        return found
