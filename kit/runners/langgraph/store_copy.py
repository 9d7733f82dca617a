"""A private copy of a store. Runs can read the user's store through it, and never change it."""

from collections.abc import Iterable
from copy import copy, deepcopy
from typing import Any

from langgraph.store.base import (
    BaseStore,
    GetOp,
    Item,
    ListNamespacesOp,
    Op,
    PutOp,
    Result,
    SearchOp,
)
from langgraph.store.memory import InMemoryStore


class StoreCopy(BaseStore):
    """Keeps what is written in memory. A read asks both stores, and this one's items win."""

    def __init__(self, original: BaseStore, *, is_indexed: bool = True) -> None:
        self.original = original
        self.supports_ttl, self.ttl_config = original.supports_ttl, original.ttl_config
        index = getattr(original, "index_config", None) if is_indexed else None
        self._own = InMemoryStore(index=index)
        self._written: set[tuple[tuple[str, ...], str]] = set()  # The deleted items too.

    def branched(self) -> "StoreCopy":
        """A copy of this copy, so that one run can be continued in several ways."""
        twin = copy(self)
        twin._own, twin._written = copy(self._own), self._written.copy()
        twin._own._data, twin._own._vectors = deepcopy((self._own._data, self._own._vectors))
        return twin

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return [self._answer(op) for op in ops]

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return [await self._answer_later(op) for op in ops]

    def _answer(self, op: Op) -> Result:
        asked = self._widened(op)
        theirs = None if isinstance(op, PutOp) else self.original.batch([asked])[0]
        return self._merged(op, self._own.batch([asked])[0], theirs)

    async def _answer_later(self, op: Op) -> Result:
        asked = self._widened(op)
        theirs = None if isinstance(op, PutOp) else (await self.original.abatch([asked]))[0]
        return self._merged(op, (await self._own.abatch([asked]))[0], theirs)

    def _widened(self, op: Op) -> Op:
        """What to ask each store: enough items for the merged page, and with no new lifetime."""
        if isinstance(op, SearchOp | ListNamespacesOp):
            op = op._replace(offset=0, limit=op.offset + op.limit + len(self._written))
        return op._replace(refresh_ttl=False) if isinstance(op, GetOp | SearchOp) else op

    def _merged(self, op: Op, ours: Any, theirs: Any) -> Result:
        theirs = deepcopy(theirs)  # A store in memory gives its own values, and nodes change them.
        if isinstance(op, PutOp):
            self._written.add((op.namespace, op.key))
            return None
        if isinstance(op, GetOp):
            item: Item | None = ours if (op.namespace, op.key) in self._written else theirs
            return item
        found = self._items(ours, theirs) if isinstance(op, SearchOp) else sorted({*ours, *theirs})
        return found[op.offset : op.offset + op.limit]

    def _items(self, ours: list[Any], theirs: list[Any]) -> list[Any]:
        """Both stores' results of a search, in the order that the original would give."""
        new = {(item.namespace, item.key): item for item in ours}
        both = {(item.namespace, item.key): item for item in theirs} | new
        items = [item for key, item in both.items() if key in new or key not in self._written]
        if not isinstance(self.original, InMemoryStore):  # A database gives the newest first.
            items = ours[::-1] + [item for item in items if (item.namespace, item.key) not in new]
        return sorted(items, key=lambda item: (item.score is None, -(item.score or 0)))
