"""Where a run keeps its checkpoints and its store: in the user's own, or in private copies."""

from asyncio import AbstractEventLoop
from dataclasses import dataclass, replace
from typing import Any

from kit.runners.langgraph.store_copy import StoreCopy
from kit.runners.langgraph.thread_copy import ThreadCopy


@dataclass(frozen=True)
class Storage:
    saver: Any  # None if the run has no checkpointer.
    thread: Any
    store: Any
    is_async: bool  # The user's checkpointer or store works only under `ainvoke`.
    loop: AbstractEventLoop | None  # The event loop that they belong to.

    @property
    def is_users_thread(self) -> bool:
        return self.saver is not None and not isinstance(self.saver, ThreadCopy)

    @property
    def others_can_write(self) -> bool:
        """Might the thread have gone on without this run?"""
        return self.is_users_thread or self.saver.original is not None

    @property
    def is_empty(self) -> bool:
        return self.saver is None or not (self.others_can_write or self.saver.storage)

    def branched(self) -> "Storage":
        """The storage for a continuation. What is private is copied, so that it stays as it is."""
        saver, store = (
            each.branched() if isinstance(each, ThreadCopy | StoreCopy) else each
            for each in (self.saver, self.store)
        )
        return replace(self, saver=saver, store=store)

    def private(self) -> "Storage":
        """The same, but nothing that is written to it reaches the user's checkpointer or store."""
        own = self.branched()
        if self.is_users_thread:
            own = replace(own, saver=ThreadCopy(self.saver.serde, self.saver))
        if not (self.store is None or isinstance(self.store, StoreCopy)):
            own = replace(own, store=StoreCopy(self.store))
        return own
